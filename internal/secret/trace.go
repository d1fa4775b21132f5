package secret

import (
	"regexp"
	"strings"
)

// traces recognises a runtime's frames, which prose about them does not imitate.
var traces = []struct {
	language   string
	hint       string // text that any match holds
	expression func() *regexp.Regexp
}{
	{"Python", `File "`, lazy(`File "[^"\n]+", line \d+`)},
	{"Python", "Traceback (", lazy(`Traceback \(most recent call last\)`)},
	{"Go", "goroutine ", lazy(`goroutine \d+ \[[a-zA-Z ,\d]+\]:`)},
	{"Go", ".go:", lazy(`\.go:\d+ \+0x[0-9a-f]+|\n\t\S*/\S+\.go:\d+`)},
	{"Java", "at ", lazy(`\bat [\w$./@<>]+\([\w$]+\.(?:java|kt|scala|groovy):\d+\)`)},
	{".NET", "at ", lazy(`\bat [^\n]+\) in [^\n]+:line \d+|(?m:^ {3}at \w+(?:\.[^\s.(]+){2,}\([^\n]*\)\r?$)`)},
	{"JavaScript", "at ", lazy(`\bat (?:[^\n()]{1,120} \()?(?:node:[\w/]+|[^\s()]+\.[cm]?[jt]sx?):\d+:\d+`)},
	{"Ruby", ".rb:", lazy("\\.rb:\\d+:in [`']")},
	{"PHP", ".php", lazy(`#\d+ \S+\.php\(\d+\)|\.php(?:</b>)? on line (?:<b>)?\d+`)},
	{"Rust", "panicked at", lazy(`panicked at [^\n]*\.rs:\d+`)},
}

// FindTrace returns the kind of stack trace in text, such as "a Python stack trace", or "".
func FindTrace(text string) string {
	for _, trace := range traces {
		if strings.Contains(text, trace.hint) && trace.expression().MatchString(text) {
			return "a " + trace.language + " stack trace"
		}
	}
	return ""
}
