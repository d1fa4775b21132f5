package tree

// Stated returns a String, or nil for empty text, which With leaves out.
func Stated(text string) *Node {
	if text == "" {
		return nil
	}
	return NewString(text)
}
