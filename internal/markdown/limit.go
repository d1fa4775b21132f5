package markdown

import "bytes"

// maxNesting is how deeply quotes, lists, brackets and raw elements may nest.
const maxNesting = 200

// pastLimit returns the offset at which the text nests past the limit, or -1. Parsing such a
// text would take time that grows with the square of its depth.
func pastLimit(text []byte) int {
	if len(text) < maxNesting {
		return -1
	}
	offset, brackets := 0, 0
	var fence []byte
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " \t>-+*0123456789.)")
		marks := line[:len(line)-len(content)]
		switch {
		case fence != nil:
			if bytes.HasPrefix(content, fence) {
				fence = nil
			}
		case bytes.HasPrefix(content, []byte("```")) || bytes.HasPrefix(content, []byte("~~~")):
			fence = content[:3]
		case len(marks) > maxNesting && containers(marks) > maxNesting:
			return offset
		case len(bytes.TrimSpace(content)) == 0:
			brackets = 0
		default:
			brackets = max(0, brackets+bytes.Count(content, []byte("["))-bytes.Count(content, []byte("]")))
			if brackets > maxNesting || bytes.Count(content, []byte("]("))-bytes.Count(content, []byte(")")) > maxNesting {
				return offset
			}
		}
		offset += len(line)
	}
	return -1
}

// containers is about how many quotes and list items the marks at the start of a line stand for.
func containers(marks []byte) int {
	count := bytes.Count(marks, []byte(">")) + (len(marks)-len(bytes.TrimLeft(marks, " \t")))/4
	for _, item := range []string{"- ", "+ ", "* ", ". ", ") "} {
		count += bytes.Count(marks, []byte(item))
	}
	return count
}
