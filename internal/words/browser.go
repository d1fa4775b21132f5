package words

import (
	"fmt"
	"strings"

	"docsite/internal/tree"
)

//go:generate go run ./generate ../../static/theme/words.gen.ts

// browser is what scripts show. Each {name} is a place that the script fills.
var browser = [...]struct{ name, text string }{
	{"copy", "Copy"},
	{"copyCode", "Copy code"},
	{"copyName", "Copy name"},
	{"copyJSON", "Copy JSON"},
	{"copyPage", "Copy page as Markdown"},
	{"copied", "Copied"},
	{"copyFailed", "Could not copy"},
	{"surfaces", "Surface"},
	{"themeAuto", ThemeAuto},
	{"themeLight", "Theme: light"},
	{"themeDark", "Theme: dark"},

	{"searching", "Searching…"},
	{"loadFailed", "The index did not load. Check your connection, then type again."},
	{"nothingFound", "Nothing matches. Try the code alone, or fewer words."},
	{"oneResult", "1 result"},
	{"someResults", "{count} results"},
	{"bestResults", "The best {shown} of {count} results"},
	{"severalFit", "Several codes fit this equally well"},
	{"longPaste", "The box shows the start of a long paste. All of it was searched."},
	{"openPage", "Open the full page"},
	{"otherResults", "Other results"},
	{"yourValues", "In what you pasted"},
	{"formerly", "Formerly {text}"},
	{"tool", "Tool"},
	{"operation", "Operation"},
	{"guide", "Guide"},

	{"whyExact", "Exact match for {code}"},
	{"whySpelling", "The same words as {code}"},
	{"whyAlias", "{text} is a former name of {code}"},
	{"whySignal", "{text} stands for {code}"},
	{"whyMember", "The member {text} holds {code}"},
	{"whyBlock", "The text opens with {code}"},
	{"whyChallenge", "The WWW-Authenticate challenge names {text}"},
	{"whyMention", "The text names {code}"},
	{"whySentence", "The sentence is that of {code}"},
	{"whyTitle", "The title {text} is that of {code}"},
	{"whyStatus", "Status {text} with no code in the body is {code}"},

	{"unknownCode", "Unknown code: {code} is not in this catalog"},
	{"unknownAdvice", "It may be newer than this site, or come from a proxy or a client library. Do not assume that a retry is safe."},
	{"similarCodes", "Other codes with a similar name:"},
	{"didYouMean", "Did you mean one of these?"},
	{"suggestion", "You may be looking for"},

	{"filterCount", "{count} of {total} codes"},
	{"filterNothing", "No code fits all of these filters."},
	{"showMore", "Show more"},
	{"deprecated", Deprecated},
	{"allCodes", AllCodes},
	{"codeColumn", Code},
	{"meaningColumn", Meaning},
	{"statusColumn", Status},
	{"retryColumn", RetryColumn},
}

// TypeScript returns the words of scripts as a module. A text with places becomes a function that
// returns its pieces, so that a place can hold an element.
func TypeScript() []byte {
	out := []byte("// Code generated from internal/words/browser.go. DO NOT EDIT.\n\n")
	for _, phrase := range browser {
		out = fmt.Appendf(out, "export const %s = ", phrase.name)
		pieces := strings.Split(strings.ReplaceAll(phrase.text, "}", "{"), "{")
		if len(pieces) == 1 {
			out = append(tree.AppendQuoted(out, phrase.text), ";\n"...)
			continue
		}
		var names, items []string
		for i, piece := range pieces {
			if i%2 == 1 {
				names, items = append(names, fmt.Sprintf("%q", piece)), append(items, "places."+piece)
			} else if piece != "" {
				items = append(items, string(tree.AppendQuoted(nil, piece)))
			}
		}
		out = fmt.Appendf(out, "<T>(places: Record<%s, T>): (string | T)[] => [%s];\n", strings.Join(names, " | "), strings.Join(items, ", "))
	}
	return out
}
