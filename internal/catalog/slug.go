package catalog

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"docsite/internal/diag"
)

const (
	maxSlug     = 100
	maxReadable = 48
)

// Slug returns the default last part of the address of a name's page. Responses link to these
// addresses, so what it returns for a name must never change.
func Slug(name string) string {
	if lower := strings.Map(lowerASCII, name); isSlug(lower) {
		return lower
	}
	return hashedSlug(name)
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

func isSlugRune(r rune) bool {
	return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '_' || r == '-'
}

func isSlug(text string) bool {
	return text != "" && len(text) <= maxSlug && text[0] != '.' && text[len(text)-1] != '.' &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '.' && !isSlugRune(r) }) &&
		text != "index.html" && text != "index.md" && !IsDeviceName(text)
}

// IsDeviceName reports whether Windows refuses the lower-case name for a file or folder.
func IsDeviceName(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	if len(stem) == 4 && '0' <= stem[3] && stem[3] <= '9' {
		return stem[:3] == "com" || stem[:3] == "lpt"
	}
	return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul"
}

func hashedSlug(name string) string {
	readable := name
	if _, rest, isURL := strings.Cut(name, "://"); isURL {
		rest = strings.TrimRight(rest, "/#")
		readable = rest[strings.LastIndexAny(rest, "/#")+1:]
	}
	words := strings.FieldsFunc(strings.Map(lowerASCII, readable), func(r rune) bool { return r == '-' || !isSlugRune(r) })
	readable = strings.Join(words, "-")
	readable = strings.TrimRight(readable[:min(len(readable), maxReadable)], "-")
	hash := sha256.Sum256([]byte(name))
	return strings.TrimPrefix(readable+"-"+hex.EncodeToString(hash[:4]), "-")
}

// slugClaim is a code or an endpoint that needs an address.
type slugClaim struct {
	Origin
	name, stated string
	slug         *string
	subject      diag.Subject
}

// assignSlugs gives stated slugs first, and a contested default to the first name in byte order.
func (r *reader) assignSlugs(claims []slugClaim) {
	slices.SortFunc(claims, func(a, b slugClaim) int {
		return cmp.Or(cmp.Compare(min(len(b.stated), 1), min(len(a.stated), 1)), cmp.Compare(a.name, b.name))
	})
	owners := make(map[string]*slugClaim, len(claims))
	for i := range claims {
		claim := &claims[i]
		slug := claim.stated
		if slug == "" {
			slug = Slug(claim.name)
		}
		if owner := owners[slug]; owner != nil {
			r.reportContested(claim, owner, slug)
			if slug = hashedSlug(claim.name); owners[slug] != nil && owners[slug] != owner {
				r.reportContested(claim, owners[slug], slug)
			}
		}
		owners[slug], *claim.slug = claim, slug
	}
}

func (r *reader) reportContested(claim, owner *slugClaim, slug string) {
	if claim.stated == "" && strings.EqualFold(claim.name, owner.name) {
		r.findings.Add(slugCase.At(claim.Pos, "%q and %q (%s) differ only by case, so this one gets the address %q",
			claim.name, owner.name, owner.Pos, hashedSlug(claim.name)).About(claim.subject))
		return
	}
	r.findings.Add(duplicate.At(claim.At("slug"), "%q and %q (%s) both have the slug %q",
		claim.name, owner.name, owner.At("slug"), slug).WithFix("give one of them another slug").About(claim.subject))
}

// Compare orders names as people expect: ignoring case, and with numbers by value.
// It returns 0 only for equal names.
func Compare(a, b string) int {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	digits := func(text string) int {
		n := 0
		for n < len(text) && isDigit(text[n]) {
			n++
		}
		return n
	}
	for i := 0; i < len(a) && i < len(b); i++ {
		x, y := a[i], b[i]
		if x == y && x > '9' {
			continue
		}
		if isDigit(x) && isDigit(y) && (i == 0 || !isDigit(a[i-1])) {
			if order := cmp.Compare(digits(a[i:]), digits(b[i:])); order != 0 {
				return order
			}
		}
		if x != y {
			if order := cmp.Compare(lowerASCII(rune(x)), lowerASCII(rune(y))); order != 0 {
				return order
			}
		}
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
