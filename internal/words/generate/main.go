// Generate writes the words that scripts show to the TypeScript file that its argument names.
package main

import (
	"log"
	"os"

	"docsite/internal/words"
)

func main() {
	if err := os.WriteFile(os.Args[1], words.TypeScript(), 0o666); err != nil {
		log.Fatal(err)
	}
}
