// Package highlight turns code into HTML with chroma's token classes.
package highlight

import (
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"docsite/internal/tree"
)

// maxLexed is the size past which a block stays plain, since some lexers are far from linear.
const maxLexed = 64 << 10

// Code returns the HTML of code in a language. An unknown language gives plain text.
func Code(language, code string) string {
	var out []byte
	if lexer := languages()[strings.ToLower(language)]; lexer != nil && len(code) <= maxLexed {
		if tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code); err == nil {
			for token := range tokens.Stdlib() {
				out = AppendToken(out, token.Type, token.Value)
			}
			return string(out)
		}
	}
	return html.EscapeString(code)
}

// languages holds each lexer by its names and file extensions. chroma's own search takes
// milliseconds to find that it lacks a language.
var languages = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	all := lexers.GlobalLexerRegistry.Lexers
	for _, lexer := range slices.Backward(all) {
		for _, pattern := range lexer.Config().Filenames {
			byName[strings.ToLower(strings.TrimPrefix(pattern, "*."))] = lexer
		}
	}
	for _, lexer := range all {
		for _, name := range append(slices.Clip(lexer.Config().Aliases), lexer.Config().Name) {
			byName[strings.ToLower(name)] = lexer
		}
	}
	return byName
})

// JSON is a value written for people, with its tokens, so that it needs no lexing.
type JSON struct {
	Text   []byte
	tokens []tree.Token
}

// NewJSON writes a value.
func NewJSON(value *tree.Node) *JSON {
	draft := drafts.Get().(*JSON)
	defer drafts.Put(draft)
	draft.tokens = draft.tokens[:0]
	draft.Text = value.AppendIndented(draft.Text[:0], func(token tree.Token) { draft.tokens = append(draft.tokens, token) })
	return &JSON{slices.Clone(draft.Text), slices.Clone(draft.tokens)}
}

var drafts = sync.Pool{New: func() any { return &JSON{} }}

var jsonTokens = [...]chroma.TokenType{tree.Null: chroma.KeywordConstant, tree.Bool: chroma.KeywordConstant,
	tree.Number: chroma.LiteralNumber, tree.String: chroma.LiteralStringDouble}

var jsonTags = func() (tags [len(jsonTokens)]string) {
	for kind, token := range jsonTokens {
		tags[kind] = openTag(token)
	}
	return tags
}()

var nameTag = openTag(chroma.NameTag)

// AppendHTML appends the highlighted text.
func (j *JSON) AppendHTML(out []byte) []byte {
	var written int32
	for _, token := range j.tokens {
		tag := jsonTags[token.Kind]
		if token.IsName {
			tag = nameTag
		}
		out = append(out, j.Text[written:token.Start]...)
		out = appendSpan(out, tag, j.Text[token.Start:token.End])
		written = token.End
	}
	return append(out, j.Text[written:]...)
}

// AppendToken appends one token as HTML. chroma's own formatter would do, at many times the cost.
func AppendToken(out []byte, token chroma.TokenType, text string) []byte {
	plain := token == chroma.Punctuation || token == chroma.NameOther || token == chroma.Error || token.InCategory(chroma.Text)
	if plain || strings.TrimSpace(text) == "" {
		return AppendText(out, text)
	}
	return appendSpan(out, openTag(token), text)
}

func openTag(token chroma.TokenType) string {
	for chroma.StandardTypes[token] == "" && token.Parent() != 0 {
		token = token.Parent()
	}
	return `<span class="` + chroma.StandardTypes[token] + `">`
}

func appendSpan[T string | []byte](out []byte, tag string, text T) []byte {
	return append(AppendText(append(out, tag...), text), "</span>"...)
}

// AppendAttribute appends text as the value of an attribute.
func AppendAttribute(out []byte, text string) []byte { return append(out, html.EscapeString(text)...) }

// AppendText appends text as the content of an element. It leaves quotes alone: JSON is full of them.
func AppendText[T string | []byte](out []byte, text T) []byte {
	written := 0
	for i := range len(text) {
		var entity string
		switch text[i] {
		case '<':
			entity = "&lt;"
		case '>':
			entity = "&gt;"
		case '&':
			entity = "&amp;"
		default:
			continue
		}
		out = append(append(out, text[written:i]...), entity...)
		written = i + 1
	}
	return append(out, text[written:]...)
}
