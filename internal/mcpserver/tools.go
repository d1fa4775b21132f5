package mcpserver

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/explain"
	"docsite/internal/tree"
)

// answerFunc gives a tool's text block and its structured content.
type answerFunc func(api *explain.Reference, arguments *tree.Node) (string, *tree.Node, error)

var answers = map[string]answerFunc{
	"explain_code": func(api *explain.Reference, arguments *tree.Node) (string, *tree.Node, error) {
		matches, err := api.Code(arguments.Get("code").Text)
		return explanation(api, matches, err)
	},
	"explain_response": func(api *explain.Reference, arguments *tree.Node) (string, *tree.Node, error) {
		matches, err := api.Response([]byte(arguments.Get("response").Text))
		return explanation(api, matches, err)
	},
	"list_codes": listCodes,
}

func explanation(api *explain.Reference, matches []explain.Match, err error) (string, *tree.Node, error) {
	if err != nil {
		return "", nil, err
	}
	pages, list := api.Pages(matches), tree.NewList()
	for i, match := range matches {
		list.Items = append(list.Items, summary(api, match.Entry, match.Entry.Status()).With("page", tree.NewString(pages[i])))
	}
	return strings.Join(pages, "\n"), tree.NewMap().With("matches", list), nil
}

// listLength keeps one answer from filling an agent's context.
const listLength = 200

func listCodes(api *explain.Reference, arguments *tree.Node) (string, *tree.Node, error) {
	if arguments.Get("tool") != nil && arguments.Get("operation") != nil {
		return "", nil, badArguments{errors.New("give tool or operation, not both")}
	}
	codes := api.Catalog.Errors
	var endpoint *catalog.Endpoint
	for _, surface := range catalog.Surfaces {
		if name := arguments.Get(surface.Noun()); name != nil {
			var err error
			if endpoint, err = api.Endpoint(surface, name.Text); err != nil {
				return "", nil, err
			}
			codes = api.Catalog.Codes(endpoint)
		}
	}
	// JSON Schema takes 2.0 and 1e9 for integers too.
	offset, _ := strconv.ParseFloat(arguments.Get("offset").Scalar(), 64)
	start := int(min(offset, float64(len(codes))))
	end := min(start+listLength, len(codes))
	list := tree.NewList()
	for _, e := range codes[start:end] {
		list.Items = append(list.Items, listed(api, e, endpoint))
	}
	result := tree.NewMap().With("codes", list).With("total", tree.NewInt(len(codes)))
	if end < len(codes) {
		result.With("next_offset", tree.NewInt(end))
	}
	if endpoint == nil || len(list.Items) < len(codes) {
		return result.JSON(), result, nil
	}
	page := api.EndpointPage(endpoint)
	return page, result.With("page", tree.NewString(page)), nil
}

func listed(api *explain.Reference, e *catalog.Entry, endpoint *catalog.Endpoint) *tree.Node {
	if endpoint == nil {
		return summary(api, e, e.Status())
	}
	send := cmp.Or(endpoint.Listing(e), &catalog.Send{})
	return summary(api, e, cmp.Or(send.Status, e.Status())).
		With("common", tree.NewBool(e.CommonOn(endpoint.Surface))).With("note", tree.Stated(send.Note))
}

func summary(api *explain.Reference, e *catalog.Entry, status int) *tree.Node {
	object := tree.NewMap().With("code", tree.NewString(e.Code)).With("title", tree.Stated(e.Title)).
		With("lane", tree.NewString(string(e.Lane))).With("retry", tree.Stated(string(e.Retry)))
	if status != 0 {
		object.With("status", tree.NewInt(status))
	}
	if e.States != nil {
		states := tree.NewList()
		for _, state := range e.States {
			states.Items = append(states.Items, tree.NewString(string(state)))
		}
		object.With("state", states)
	}
	return object.With("next_action", tree.Stated(e.NextAction)).With("url", tree.NewString(api.URL(e.Address())))
}
