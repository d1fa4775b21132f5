package secret

import (
	"regexp"
	"slices"
	"strings"
)

// traces recognises a runtime's frames, which prose about them does not imitate.
var traces = []struct {
	language   string
	hints      []string // any match holds one of these, and ordinary sentences do not
	expression func() *regexp.Regexp
}{
	{"Python", []string{`File "`}, lazy(`File "[^"\n]+", line \d+`)},
	{"Python", []string{"Traceback ("}, lazy(`Traceback \(most recent call last\)`)},
	{"Go", []string{"goroutine "}, lazy(`goroutine \d+ \[[a-zA-Z ,\d]+\]:`)},
	{"Go", []string{".go:"}, lazy(`\.go:\d+ \+0x[0-9a-f]+|\n\t\S*/\S+\.go:\d+`)},
	{"Java", []string{".java:", ".kt:", ".scala:", ".groovy:"}, lazy(`\bat [\w$./@<>]+\([\w$]+\.(?:java|kt|scala|groovy):\d+\)`)},
	{".NET", []string{":line ", "   at "}, lazy(`\bat [^\n]+\) in [^\n]+:line \d+|(?m:^ {3}at \w+(?:\.[^\s.(]+){2,}\([^\n]*\)\r?$)`)},
	{"JavaScript", []string{"js:", "ts:", "sx:", "node:"}, lazy(`\bat (?:[^\n()]{1,120} \()?(?:node:[\w/]+|[^\s()]+\.[cm]?[jt]sx?):\d+:\d+`)},
	{"Ruby", []string{".rb:"}, lazy("\\.rb:\\d+:in [`']")},
	{"PHP", []string{".php"}, lazy(`#\d+ \S+\.php\(\d+\)|\.php(?:</b>)? on line (?:<b>)?\d+`)},
	{"Rust", []string{"panicked at"}, lazy(`panicked at [^\n]*\.rs:\d+`)},
}

// FindTrace returns the kind of stack trace in text, such as "a Python stack trace", or "".
func FindTrace(text string) string {
	for _, trace := range traces {
		if slices.ContainsFunc(trace.hints, func(hint string) bool { return strings.Contains(text, hint) }) && trace.expression().MatchString(text) {
			return "a " + trace.language + " stack trace"
		}
	}
	return ""
}
