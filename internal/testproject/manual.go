package testproject

import (
	"os"
	"regexp"
	"testing"
)

// Manual returns a page of docs/.
func Manual(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(Repo("docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Example is a code block of the manual.
type Example struct {
	File           string // the name in backticks that ends the sentence before it, as in "Save this as `a.yaml`:"
	Language, Code string
}

// Examples returns the code blocks of a page of docs/, which must have some.
func Examples(t testing.TB, name string) []Example {
	t.Helper()
	var examples []Example
	block := regexp.MustCompile("(?s)(?:`([\\w-]*[./][\\w./-]+)`:\n)?\n```(\\w+)\n(.*?)```")
	for _, match := range block.FindAllStringSubmatch(Manual(t, name), -1) {
		examples = append(examples, Example{match[1], match[2], match[3]})
	}
	if examples == nil {
		t.Fatalf("docs/%s has no examples", name)
	}
	return examples
}
