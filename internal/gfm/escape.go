package gfm

import (
	"bytes"
	"fmt"
	"strings"
)

func isWord(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }

// appendEscaped appends text so that it means nothing inside a line.
func appendEscaped(out, text []byte) []byte {
	for i, c := range text {
		var previous, next byte
		if i > 0 {
			previous = text[i-1]
		}
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch c {
		case '\\', '`', '*', '[', ']', '{', '}', '<', '|', '~':
			out = append(out, '\\')
		case '_':
			if !isWord(previous) || !isWord(next) {
				out = append(out, '\\')
			}
		case '&':
			if isWord(next) || next == '#' {
				out = append(out, '\\')
			}
		case ':': // a directive such as :name, or a bare address, in which remark reads no escapes
			if next > ' ' {
				out = append(out, '\\')
			}
		case '.':
			if i >= len("www") && bytes.EqualFold(text[i-len("www"):i], []byte("www")) {
				out = append(out, '\\')
			}
		case '\n', '\r', '\t':
			c = ' '
		}
		out = append(out, c)
	}
	return out
}

func escapeDestination(destination string) string {
	var out strings.Builder
	for _, c := range []byte(destination) {
		if c <= ' ' || strings.IndexByte("()<>{}|\\`\"", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	// Only what could be read as an entity needs the escape.
	if strings.Contains(destination, ";") {
		return strings.ReplaceAll(out.String(), "&", `\&`)
	}
	return out.String()
}

// paragraph joins inline content at its hard breaks.
func paragraph(content string) string {
	var lines []string
	for line := range strings.SplitSeq(content, "\n") {
		if line = strings.Trim(line, " "); line != "" {
			lines = append(lines, guardLine(line))
		}
	}
	return strings.Join(lines, "\\\n")
}

func oneLine(content string) string { return strings.Trim(strings.ReplaceAll(content, "\n", " "), " ") }

// guardLine keeps the start of a line from opening a block.
func guardLine(line string) string {
	rest := strings.TrimLeft(line, "0123456789")
	switch {
	case rest == "":
		return line
	case strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "export "):
		// MDX would run the line as JavaScript, and a letter has no backslash escape.
		return fmt.Sprintf("&#%d;%s", line[0], line[1:])
	case rest == line && strings.IndexByte("#>+-=:", line[0]) >= 0,
		rest != line && (rest[0] == '.' || rest[0] == ')') && (len(rest) == 1 || rest[1] == ' '):
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return line
}
