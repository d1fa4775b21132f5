package testproject

import "math/rand/v2"

// Generated returns n letters and digits that look like a credential. Tests assemble theirs with
// it at run time, so that the source holds nothing for a scanner to flag.
func Generated(seed uint64, n int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	random := rand.New(rand.NewPCG(seed, 1))
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}
