// Generate writes the rule reference and the catalog's JSON Schema into the folder that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"docsite/internal/rulebook"
)

func main() {
	for name, content := range rulebook.Generated() {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(content), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
