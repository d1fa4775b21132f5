package markdown

import (
	"bytes"
	"fmt"

	"docsite/internal/source"
)

// Past these limits, the time or the memory of parsing would grow with the square of a text's size.
const (
	maxNesting  = 200      // of quotes, lists, footnotes, brackets and raw elements
	maxMarks    = 10_000   // of emphasis and links in one paragraph
	maxCells    = 250_000  // of one table, whose short rows are filled up
	maxPaired   = 10_000   // of footnote marks and escaped pipes, which the parser compares each with each
	maxRepeated = 16 << 20 // bytes of the addresses that links take from definitions, beyond the text's own size
)

// containerMarks holds the bytes with which a line opens or continues quotes and lists.
const containerMarks = " \t>-+*0123456789.)"

// pastLimit returns the offset of the line at which the text passes a limit, and says which. Within them it says nothing.
func pastLimit(text []byte) (offset int, reason string) {
	if len(text) < maxNesting {
		return 0, ""
	}
	var current block
	var fence []byte
	paired := 0
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, containerMarks)
		marks := line[:len(line)-len(content)]
		switch {
		case fence != nil:
			if bytes.HasPrefix(content, fence) {
				fence = nil
			}
		case bytes.HasPrefix(content, []byte("```")) || bytes.HasPrefix(content, []byte("~~~")):
			fence = content[:3]
		case len(marks) > maxNesting && containers(marks) > maxNesting:
			return offset, tooDeep()
		case len(bytes.TrimSpace(content)) == 0:
			current = block{}
		default:
			if reason := current.add(line, marks, content); reason != "" {
				return offset, reason
			}
			if paired += bytes.Count(line, []byte("[^")) + bytes.Count(line, []byte(`\|`)); paired > maxPaired {
				return offset, fmt.Sprintf("the Markdown holds more than %d footnote marks and escaped pipes", maxPaired)
			}
		}
		offset += len(line)
	}
	return 0, ""
}

// mayRepeat counts a link's address, which a definition can put in any number of places.
func (r *rendering) mayRepeat(address []byte, offset int) bool {
	most := len(r.source) + maxRepeated
	if r.addressBytes <= most && r.addressBytes+len(address) > most {
		r.Findings.Add(source.Limit.At(r.pos(offset), "links repeat more than %d MiB of addresses", maxRepeated>>20))
	}
	r.addressBytes += len(address)
	return r.addressBytes <= most
}

func tooDeep() string { return fmt.Sprintf("the Markdown nests more than %d levels deep", maxNesting) }

// block counts what the lines since the last blank one hold.
type block struct{ brackets, marks, columns, cells int }

func (b *block) add(line, marks, content []byte) (reason string) {
	count := func(mark string) int { return bytes.Count(line, []byte(mark)) }
	if len(bytes.Trim(content, "|-: \t\n")) == 0 {
		b.columns = max(b.columns, count("|"))
	}
	if b.columns > 0 || containers(bytes.TrimLeft(marks, " \t>")) > 0 { // a row and an item are read on their own
		b.marks = 0
	}
	links := count("](")
	b.brackets = max(0, b.brackets+count("[")-count("]"))
	b.marks += count("*") + count("_") + links
	b.cells += b.columns
	switch {
	case b.brackets > maxNesting || links-count(")") > maxNesting || count("]:") > maxNesting:
		return tooDeep()
	case b.marks > maxMarks:
		return fmt.Sprintf("the paragraph holds more than %d links and marks of emphasis", maxMarks)
	case b.cells > maxCells:
		return fmt.Sprintf("the table has more than %d cells", maxCells)
	}
	return ""
}

// containers is about how many quotes and list items the marks at the start of a line stand for.
func containers(marks []byte) int {
	count := bytes.Count(marks, []byte(">")) + (len(marks)-len(bytes.TrimLeft(marks, " \t")))/4
	for _, item := range []string{"- ", "+ ", "* ", ". ", ") ", "-\t", "+\t", "*\t", ".\t", ")\t"} {
		count += bytes.Count(marks, []byte(item))
	}
	return count
}
