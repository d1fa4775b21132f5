package page

import (
	"fmt"
	"strconv"
	"strings"

	"docsite/internal/words"
)

// Route is a page that is planned, and built only when it is wanted.
type Route struct {
	Address string // from the site's root, without the leading slash
	Title   string
	IsName  bool   // it is about one code, tool or operation
	Summary string // a line for lists of pages, or ""
	Source  string // the file that its edit link opens, or ""
	Build   func() *Page
}

// continuation opens the last step of a further page's address. No slug holds it.
const continuation = "~"

// IsContinuation reports whether the route is a further page of a long list.
func (r *Route) IsContinuation() bool { return strings.Contains(r.Address, continuation) }

// FirstAddress is the address of the first page of the route's list.
func (r *Route) FirstAddress() string {
	first, _, _ := strings.Cut(r.Address, continuation)
	return first
}

// The most that one page shows of a list, as HTML. Two lists on a page stay under 300 KB.
const (
	maxBytes = 110_000
	maxItems = 250
)

// Fitting returns how many of the items fit on one page. size guesses the bytes of one.
func Fitting[T any](items []T, size func(T) int) int {
	bytes := 0
	for i, item := range items {
		if bytes += size(item); i > 0 && bytes > maxBytes || i == maxItems {
			return i
		}
	}
	return len(items)
}

// Chunk is the part of a list that one page shows.
type Chunk[T any] struct {
	Items   []T
	IsFirst bool
	Pager   []Block // empty for a list that fits on one page
}

// Whole returns a list as one chunk, however long it is.
func Whole[T any](items []T) Chunk[T] { return Chunk[T]{Items: items, IsFirst: true} }

// Paginate returns the route, and further ones for what does not fit on it. href turns an address into a link.
func Paginate[T any](first Route, href func(string) string, items []T, size func(T) int, build func(Chunk[T]) *Page) []Route {
	if Fitting(items, size) < len(items) {
		return split(first, href, items, size, build)
	}
	first.Build = func() *Page { return build(Whole(items)) }
	return []Route{first}
}

func split[T any](first Route, href func(string) string, items []T, size func(T) int, build func(Chunk[T]) *Page) []Route {
	address := func(number int) string {
		if number == 1 {
			return first.Address
		}
		return first.Address + continuation + strconv.Itoa(number) + "/"
	}
	var routes []Route
	for len(items) > 0 {
		shown, number, route := items[:Fitting(items, size)], len(routes)+1, first
		items, route.Address = items[len(shown):], address(number)
		route.Build = func() *Page {
			pager := newPager(number, len(routes), func(n int) string { return href(address(n)) })
			p := build(Chunk[T]{Items: shown, IsFirst: number == 1, Pager: []Block{pager}})
			if number > 1 {
				p.Title, p.IsName = fmt.Sprintf(words.PageNumber, first.Title, number), false
			}
			return p
		}
		routes = append(routes, route)
	}
	return routes
}

// newPager links the ends of a list, the neighbours of the current page, and steps between them.
func newPager(current, count int, href func(number int) string) *Pager {
	pager := &Pager{}
	if current > 1 {
		pager.Previous = href(current - 1)
	}
	if current < count {
		pager.Next = href(current + 1)
	}
	step, last := max(count/4, 3), 0
	for number := 1; number <= count; number++ {
		if number > 1 && number < count && max(number-current, current-number) > 1 && number%step != 0 && count > 9 {
			continue
		}
		if number > last+1 {
			pager.Numbers = append(pager.Numbers, Quiet("…"))
		}
		span := Span{Style: Strong, Text: strconv.Itoa(number)}
		if number != current {
			span = Text(span.Text).To(href(number))
		}
		pager.Numbers, last = append(pager.Numbers, span), number
	}
	return pager
}
