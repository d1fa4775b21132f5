package catalog

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"docsite/internal/secret"
	"docsite/internal/tree"
)

// The codecs here read the values that have rules of their own.

func matching(pattern, want string, reword func(string) string) codec[string] {
	expression := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return checkedText(want, pattern, func(text string) (string, bool) { return reword(text), expression().MatchString(text) })
}

var (
	language = matching(`^[A-Za-z]+(-[A-Za-z0-9]+)*$`, "a language tag, such as en or pt-BR", strings.Clone)
	colour   = matching(`^#(?:[0-9A-Fa-f]{3}|[0-9A-Fa-f]{6})$`, `a hex colour in quotes, such as "#0b6bcb"`, strings.ToLower)
	method   = matching(`^[A-Za-z-]+$`, "an HTTP method, such as POST", strings.ToUpper)

	slug = checkedText("up to 100 lower-case letters, digits, _, - and inner dots, other than a reserved name such as con or index.html",
		`^[a-z0-9_-]([a-z0-9_.-]{0,98}[a-z0-9_-])?$`, func(text string) (string, bool) { return text, isSlug(text) })
	headerValue = checkedText("a value on one line", `^\s*[^\r\n]*\s*$`, func(text string) (string, bool) {
		text = strings.TrimSpace(text)
		return text, !strings.ContainsFunc(text, unicode.IsControl)
	})
	webURL = checkedText("an address that starts with https://", `^https?://`, func(text string) (string, bool) {
		u, err := url.Parse(text)
		return text, err == nil && isWeb(u)
	})
	linkURL = checkedText("an address that starts with https://, mailto: or /", `^(https?://|mailto:|/)`, func(text string) (string, bool) {
		u, err := url.Parse(text)
		return text, err == nil && (isWeb(u) || u.Scheme == "mailto" || strings.HasPrefix(text, "/"))
	})
	baseURL = checkedText(BaseURLForm, `^https?://[^?#]+$`, NormalBaseURL)

	// Unquoted, these words are text, and "deprecated: no" would deprecate a code in version "no".
	version = checkedText("true, false or a version", `\S`, func(text string) (string, bool) {
		return text, !slices.Contains([]string{"yes", "no", "on", "off", "false"}, strings.ToLower(text))
	})
)

// MaxPlaceholders is how many places a message or an envelope may have to fill, since each one
// repeats a whole example.
const MaxPlaceholders = 100

var sentence = codec[string]{
	read: func(r *reader, n *tree.Node) string {
		if r.tooMany(n.Pos, strings.Count(n.Text, "{"), MaxPlaceholders, "placeholders") {
			return ""
		}
		return text.read(r, n)
	},
	write:  text.write,
	schema: text.schema,
}

// formerName is a ref that defines a name instead of using one.
var formerName = codec[Ref]{
	read: func(r *reader, n *tree.Node) Ref {
		if n.IsScalar() && !r.validName(n.Text, n.Pos) {
			return Ref{}
		}
		return ref.read(r, n)
	},
	write:  ref.write,
	schema: ref.schema,
}

func isWeb(u *url.URL) bool { return (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" }

// BaseURLForm says what NormalBaseURL takes.
const BaseURLForm = "a whole address with no query or fragment, such as https://example.com/docs/"

// NormalBaseURL returns an absolute web address escaped and ending in a slash.
func NormalBaseURL(text string) (string, bool) {
	u, err := url.Parse(text)
	if err != nil || !isWeb(u) || u.User != nil || strings.ContainsAny(text, "?#*\"<>") {
		return "", false
	}
	return u.JoinPath("/").String(), true
}

var formatNumber = func() codec[int] {
	known := integer(1, Format, "1, or leave it out")
	number := known
	number.read = func(r *reader, n *tree.Node) int {
		if isNewerFormat(n) {
			r.findings.Add(newerFormat.At(n.Pos, "this catalog has format %s, and this docsite reads up to %d: upgrade docsite", n.Text, Format))
			return 0
		}
		return known.read(r, n)
	}
	return number
}()

func isNewerFormat(n *tree.Node) bool {
	number, _ := strconv.Atoi(n.Scalar())
	return number > Format
}

var statedFlag = pointerTo(codec[bool]{read: flag.read, write: tree.NewBool, schema: flag.schema})

// checkedPairs is pairs, with a further look at each.
func checkedPairs(value codec[string], check func(*reader, *Pair), schema func(plain *tree.Node) *tree.Node) codec[[]*Pair] {
	plain := pairs(value)
	checked := plain
	checked.schema = func() *tree.Node { return schema(plain.schema()) }
	checked.read = func(r *reader, n *tree.Node) []*Pair {
		list := plain.read(r, n)
		for _, pair := range list {
			check(r, pair)
		}
		return list
	}
	return checked
}

const headerPattern = "^[\\w!#$%&'*+.^`|~-]+$"

var headerName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(headerPattern) })

var headers = checkedPairs(headerValue, func(r *reader, header *Pair) {
	if !headerName().MatchString(header.Name) {
		r.findings.Add(invalidValue.At(header.Pos, "%q is not a header name", header.Name).WithFix("use a name such as Retry-After"))
	}
	r.refuseSecret(header.Node.Pos, secret.FindNamed(header.Name, header.Text))
}, func(plain *tree.Node) *tree.Node {
	return plain.With("propertyNames", tree.NewMap().With("pattern", tree.NewString(headerPattern)))
})

func reasonSchema() *tree.Node { return typed("string").With("pattern", tree.NewString(`\S`)) }

var reasons = checkedPairs(text, func(r *reader, pair *Pair) {
	if pair.Node.IsScalar() && (strings.TrimSpace(pair.Text) == "" || pair.Node.Kind == tree.Bool) {
		r.findings.Add(invalidValue.At(pair.Pos, "%s needs a reason", pair.Name).WithFix("say in a sentence why the other side lacks the code"))
	}
}, func(*tree.Node) *tree.Node {
	return typed("object", "null").With("additionalProperties", reasonSchema())
})

var only = codec[[]*Pair]{
	read: func(r *reader, n *tree.Node) []*Pair {
		members := slices.DeleteFunc(slices.Clone(n.Members), isPrivate)
		if len(members) != 1 || !slices.Contains(Surfaces, Surface(members[0].Name)) {
			r.findings.Add(invalidValue.At(n.Pos, "only must name one surface and give the reason").
				WithFix("write {rest: the reason} or {mcp: the reason}"))
			return nil
		}
		return reasons.read(r, &tree.Node{Kind: tree.Map, Members: members})
	},
	write: reasons.write,
	schema: func() *tree.Node {
		side := func(surface Surface) *tree.Node {
			return closedObject(tree.NewMap().With(string(surface), reasonSchema()), "object").With("required", tree.NewStrings(string(surface)))
		}
		return anyOf(side(MCP), side(REST))
	},
}

var links = func() codec[[]*Link] {
	link := requiring(linkKeys.codec(), "title", "url")
	list, mapping := listOf(pointerTo(link)), pairs(linkURL)
	return codec[[]*Link]{
		read: func(r *reader, n *tree.Node) []*Link {
			var found []*Link
			before := len(r.findings)
			if n.Kind == tree.Map {
				for _, pair := range mapping.read(r, n) {
					found = append(found, &Link{Origin: pair.Origin, Title: pair.Name, URL: pair.Text})
				}
			} else {
				found = list.read(r, n)
			}
			for _, link := range found {
				if len(r.findings) == before && (link.Title == "" || link.URL == "") {
					r.findings.Add(invalidValue.At(link.Pos, "a link needs a title and a url").
						WithFix("write {title: Status, url: https://status.example.com/}"))
				}
			}
			return found
		},
		write: list.write,
		schema: func() *tree.Node {
			return anyOf(mapping.schema(), typed("array").With("items", link.schema()))
		},
	}
}()

var codeList = listOf(ref)

var sends = codec[[]*Send]{
	read: func(r *reader, n *tree.Node) []*Send {
		var list []*Send
		if i := slices.IndexFunc(n.Items, func(item *tree.Node) bool { return item.Kind == tree.Map }); i >= 0 {
			r.findings.Add(invalidValue.At(n.Items[i].Pos, "a list under %s holds only codes", r.key).
				WithFix("to give notes, write every code as a key with no dash, as in not_found: A note."))
			n = tree.NewList(slices.DeleteFunc(slices.Clone(n.Items), func(item *tree.Node) bool { return item.Kind == tree.Map })...)
		}
		if n.Kind != tree.Map {
			for _, code := range codeList.read(r, n) {
				list = append(list, &Send{Origin: Origin{Pos: code.Pos}, Code: code.Name})
			}
			return list
		}
		for _, member := range r.mapping(n) {
			send := &Send{Code: member.Name}
			if r.key = member.Name; member.Value.Kind == tree.Map {
				sendKeys.read(r, member.Value, send)
			} else if member.Value.Kind != tree.Null {
				send.Note = text.read(r, member.Value)
			}
			send.Origin = Origin{member.Pos, member.Value}
			list = append(list, send)
		}
		return list
	},
	write: func([]*Send) *tree.Node { return nil }, // errors.json gives the resolved list
	schema: func() *tree.Node {
		return anyOf(codeList.schema(), typed("object").With("additionalProperties", anyOf(text.schema(), sendKeys.schema())))
	},
}

// wireValues takes a mapping from the catalog's words to any value. With no words, any name will do.
func wireValues[T ~string](words ...T) codec[*tree.Node] {
	var names []string
	for _, word := range words {
		names = append(names, string(word))
	}
	return codec[*tree.Node]{
		read: func(r *reader, n *tree.Node) *tree.Node {
			members := r.withoutPrivate(n)
			if r.tooMany(n.Pos, len(members), MaxTemplate, "values") {
				return nil
			}
			for _, member := range members {
				r.validName(member.Name, member.Pos)
				if names != nil && !slices.Contains(names, member.Name) {
					r.unknownKey(member, names)
				}
				r.data(member.Name, member.Value)
			}
			return &tree.Node{Kind: tree.Map, Members: members, Pos: n.Pos}
		},
		write: anyValue.write,
		schema: func() *tree.Node {
			if names == nil {
				return typed("object")
			}
			properties := tree.NewMap()
			for _, name := range names {
				properties.With(name, tree.NewMap())
			}
			return closedObject(properties, "object")
		},
	}
}
