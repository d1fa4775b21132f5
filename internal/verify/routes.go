package verify

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"docsite/internal/catalog"
)

// router finds the operation of a request, in time that does not grow with the catalog.
type router struct {
	root route
	base *url.URL // nil when the run names no REST address
}

// route is one segment of the operations' paths.
type route struct {
	before, after string // of a segment with a parameter, what stands around it
	literal       map[string]*route
	varying       []*route
	operations    []*catalog.Endpoint
}

func newRouter(c *catalog.Catalog, base string) *router {
	r := &router{}
	if base != "" {
		r.base, _ = url.Parse(base) // the command line has checked it
	}
	for _, p := range c.Operations {
		if p.Path == "" {
			continue
		}
		node := &r.root
		path, _, _ := strings.Cut(p.Path, "?")
		for _, segment := range segments(path) {
			node = node.child(segment)
		}
		node.operations = append(node.operations, p)
	}
	return r
}

func segments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func (r *route) child(segment string) *route {
	opens, closes := strings.Index(segment, "{"), strings.LastIndex(segment, "}")
	if strings.HasPrefix(segment, ":") {
		opens, closes = 0, len(segment)-1
	}
	if opens < 0 || closes < opens {
		if r.literal == nil {
			r.literal = map[string]*route{}
		}
		if r.literal[segment] == nil {
			r.literal[segment] = &route{}
		}
		return r.literal[segment]
	}
	added := &route{before: segment[:opens], after: segment[closes+1:]}
	if i := slices.IndexFunc(r.varying, func(other *route) bool { return other.before == added.before && other.after == added.after }); i >= 0 {
		return r.varying[i]
	}
	r.varying = append(r.varying, added)
	slices.SortStableFunc(r.varying, func(a, b *route) int { return len(b.before+b.after) - len(a.before+a.after) })
	return added
}

func (r *route) find(method string, path []string) []*catalog.Endpoint {
	if r == nil {
		return nil
	}
	if len(path) == 0 {
		return slices.DeleteFunc(slices.Clone(r.operations), func(p *catalog.Endpoint) bool {
			return p.Method != "" && !strings.EqualFold(p.Method, method)
		})
	}
	found := r.literal[path[0]].find(method, path[1:])
	for _, next := range r.varying {
		if len(found) == 0 && strings.HasPrefix(path[0], next.before) && strings.HasSuffix(path[0], next.after) {
			found = next.find(method, path[1:])
		}
	}
	return found
}

var mountPoint = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:api|rest|v\d\w*(?:\.\d+)*)$`) })

// find returns the operations on a request's route, of which there may be several, and whether the
// request went to the service, as far as is known.
func (r *router) find(method string, address *url.URL) (operations []*catalog.Endpoint, isOurs bool) {
	path := segments(address.EscapedPath())
	if r.base != nil {
		base := segments(r.base.EscapedPath())
		if under := len(path) >= len(base) && slices.Equal(path[:len(base)], base); under && (address.Host == "" || strings.EqualFold(address.Host, r.base.Host)) {
			if operations = r.root.find(method, path); len(operations) == 0 {
				operations = r.root.find(method, path[len(base):])
			}
			return operations, true
		} else if address.Host != "" {
			return nil, false
		}
	}
	for {
		if operations = r.root.find(method, path); len(operations) > 0 || len(path) == 0 || !mountPoint().MatchString(path[0]) {
			return operations, true
		}
		path = path[1:]
	}
}

// needsBase reports whether a request has an operation's route under a base path that the run does not name.
func (r *router) needsBase(method string, address *url.URL) bool {
	const deepest = 4
	path := segments(address.EscapedPath())
	for i := 1; r.base == nil && i < len(path) && i <= deepest; i++ {
		if len(r.root.find(method, path[i:])) > 0 {
			return true
		}
	}
	return false
}

// isEmpty reports whether the catalog states no path at all.
func (r *router) isEmpty() bool {
	return r.root.literal == nil && r.root.varying == nil && r.root.operations == nil
}

// restSender returns the one of a route's operations that fits the answer best.
func restSender(operations []*catalog.Endpoint, sent *catalog.Entry) sender {
	for _, p := range operations {
		if sent != nil && p.Sends(sent) {
			return senderOf(p)
		}
	}
	if len(operations) > 0 {
		return senderOf(operations[0])
	}
	return sender{surface: catalog.REST}
}
