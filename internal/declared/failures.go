package declared

import (
	"cmp"
	"slices"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// Responses returns every response of the source.
func (api *API) Responses() []*Response {
	responses := slices.Clone(api.Reusable)
	for _, endpoint := range api.Endpoints {
		responses = append(responses, endpoint.Responses...)
	}
	return responses
}

// FindCodes decides where the code sits in the bodies of an API's responses, and fills in their
// failures. pos is the source as a whole.
func (r *Reader) FindCodes(api *API, pos diag.Pos) {
	responses := api.Responses()
	r.locate(api, responses, pos)
	x := extractor{reader: r, api: api, schemas: map[surveyed]*fromSchema{}, refused: map[string]bool{}}
	found := false
	for _, response := range responses {
		x.response(response)
		found = found || len(response.Failures) > 0
	}
	markShared(responses)
	if r.options.CodeAt != nil && !found {
		finding := Ambiguous.At(pos, "no failure's body states a value at %s", api.CodeAt).WithFix("correct --code-at, or leave it out")
		if len(api.Others) > 0 {
			finding = finding.WithFix("did you mean --code-at %s?", api.Others[0].At)
		}
		r.Findings.Add(finding)
	}
}

type extractor struct {
	reader  *Reader
	api     *API
	schemas map[surveyed]*fromSchema
	refused map[string]bool
}

// fromSchema is what a body's schema says about the code.
type fromSchema struct {
	listed, shown []*Failure // by enums and the like, and by the schema's own examples
	chains        [][]*Shape
	open, unread  bool
}

func (x *extractor) response(response *Response) {
	response.Closed = len(response.Bodies) > 0 && !response.Unread
	for _, body := range response.Bodies {
		schema := x.schema(body)
		var shown []*Failure
		for _, example := range body.Examples {
			shown = append(shown, x.example(example, schema.chains)...)
		}
		// The example of a schema that many responses share yields to the response's own.
		if len(shown) == 0 || len(schema.chains) > 1 {
			shown = append(shown, schema.shown...)
		}
		response.Failures = joined(joined(response.Failures, schema.listed), shown)
		response.Unread = response.Unread || schema.unread
		response.Closed = response.Closed && !schema.open && !schema.unread
	}
}

// joined returns the failures of both lists, each code once. It changes neither list.
func joined(known, more []*Failure) []*Failure {
	if len(more) == 0 {
		return known
	}
	if len(known) == 0 && more[0].Listed {
		return more
	}
	return distinct(slices.Concat(known, more))
}

func distinct(failures []*Failure) []*Failure {
	index := make(map[string]int, len(failures))
	var list []*Failure
	for _, f := range failures {
		i, repeated := index[f.Code]
		if !repeated {
			index[f.Code], list = len(list), append(list, f)
			continue
		}
		merged := *list[i]
		if merged.example == nil && f.example != nil {
			merged.example, merged.Message = f.example, cmp.Or(f.Message, merged.Message)
		}
		merged.Title, merged.Meaning = cmp.Or(merged.Title, f.Title), cmp.Or(merged.Meaning, f.Meaning)
		merged.Status = cmp.Or(merged.Status, f.Status)
		list[i] = &merged
	}
	return list
}

func (x *extractor) schema(body Body) *fromSchema {
	if len(body.Shapes) == 0 {
		return &fromSchema{open: true}
	}
	key := surveyed{body.Shapes[0], len(body.Shapes), body.Mixed}
	if x.schemas[key] == nil {
		schema := &fromSchema{}
		p := x.api.CodeAt
		for _, shape := range body.Shapes {
			if schema.unread = schema.unread || shape.unread; p != nil && (!body.Mixed || len(p) > 0 && IsErrorName(p[0])) {
				x.descend([]*Shape{shape}, schema)
			}
		}
		for _, f := range slices.Concat(schema.listed, schema.shown) {
			f.mixed = body.Mixed
		}
		schema.listed, schema.open = distinct(schema.listed), schema.open || len(schema.listed) == 0
		x.schemas[key] = schema
	}
	return x.schemas[key]
}

// descend follows the pointer from the last shape of a chain, through each alternative.
func (x *extractor) descend(chain []*Shape, into *fromSchema) {
	p, last := x.api.CodeAt, chain[len(chain)-1]
	into.unread = into.unread || last.unread
	if !x.reader.spend(len(chain), diag.Pos{File: x.api.Document.Pos.File}) {
		return
	}
	if len(chain) <= len(p) {
		inner := last.Member(p[len(chain)-1])
		for _, shape := range inner {
			x.descend(append(slices.Clip(chain), shape), into)
		}
		if len(inner) > 0 || last.Get("type").Scalar() == "null" {
			return
		}
	}
	var values []Value
	if len(chain) > len(p) {
		if last.Get("type").Scalar() == "null" {
			return
		}
		values = last.Values()
	}
	into.chains, into.open = append(into.chains, chain), into.open || len(values) == 0 || !last.isClosed()
	terms := Definitions(last.Get("description").Scalar())
	for _, value := range values {
		value.Meaning = cmp.Or(value.Meaning, terms[value.Node.Text])
		f := x.failure(value, chain, nil, len(values) == 1)
		f.Listed = true
		into.listed = append(into.listed, f)
	}
	for depth, shape := range chain {
		for _, example := range shape.examples() {
			for _, step := range slices.Backward(p[:depth]) {
				example = replaced(nil, step, example)
			}
			for _, f := range x.example(Example{Value: example}, [][]*Shape{chain}) {
				isListed := slices.ContainsFunc(values, func(v Value) bool { return v.Node.Text == f.Code })
				if len(values) == 0 || isListed && depth < len(p) {
					into.shown = append(into.shown, f)
				}
			}
		}
	}
}

func (x *extractor) example(example Example, chains [][]*Shape) []*Failure {
	if x.api.CodeAt == nil {
		return nil
	}
	var failures []*Failure
	bodies := narrowed(example.Value, x.api.CodeAt)
	for _, body := range bodies {
		for _, node := range at(body, x.api.CodeAt) {
			if !isCodeValue(node) {
				continue
			}
			var chain []*Shape
			if len(chains) == 1 {
				chain = chains[0]
			}
			isListed := func(c []*Shape) bool {
				return slices.ContainsFunc(c[len(c)-1].Values(), func(v Value) bool { return v.Node.Text == node.Text })
			}
			if !LooksLikeCode(node.Text) && !slices.ContainsFunc(chains, isListed) {
				if !x.refused[node.Text] {
					x.refused[node.Text], x.api.NotCodes = true, append(x.api.NotCodes, Value{Node: node})
				}
				continue
			}
			value := Value{Node: node}
			if len(bodies) == 1 {
				value.Meaning = example.Description
				if example.Summary != node.Text {
					value.Title = example.Summary
				}
			}
			failures = append(failures, x.failure(value, chain, body, true))
		}
	}
	return failures
}

// failure reads what the members around a code say about it.
func (x *extractor) failure(value Value, chain []*Shape, example *tree.Node, alone bool) *Failure {
	f := &Failure{Value: value, Code: value.Node.Text, at: x.api.CodeAt, chain: chain, example: example}
	// Examples in a schema belong to the code only where the schema was written for it.
	ownSchema := alone && (example == nil || len(chain) > len(f.at) && chain[len(f.at)].Example() == value.Node)
	if ownSchema && len(f.at) > 0 {
		for _, part := range slices.Backward(chain[len(f.at)-1].parts) {
			if part.Get("properties", f.at[len(f.at)-1]) != nil || part.Get("allOf") != nil {
				f.Meaning = cmp.Or(f.Meaning, part.Get("description").Scalar())
			}
			if part.Get("properties", f.at[len(f.at)-1]) != nil && part.Pos.Line > 0 {
				break
			}
		}
	}
	if x.reader.work > maxWork {
		return f
	}
	members := f.Members()
	// Each code repeats the members around it, so their product is bounded where a body has unusually many.
	const usual, cost = 24, 100
	if x.reader.work+cost*(len(members)-usual) > maxWork {
		x.reader.exhaust(source.Limit.At(value.Node.Pos, "too many codes share a body of %d members", len(members)).
			WithFix("move the members that are not about the failure into an object of their own"))
	}
	x.reader.work += cost * max(0, len(members)-usual)
	for _, member := range members {
		stated := cmp.Or(member.Example, member.Constant())
		if stated == nil && ownSchema {
			stated = member.shape().Example()
		}
		switch text := stated.Scalar(); {
		case member.Role == RoleMessage && alone && !placeholders.Has(text) && text != "<message>":
			f.Message = text
		case member.Role == RoleTitle && alone && !placeholders.Has(text):
			f.Title = cmp.Or(text, f.Title)
		case member.Role == RoleStatus || StatusNames.Has(member.Name):
			f.Status = cmp.Or(f.Status, httpStatus(text))
		}
	}
	return f
}

// markShared finds the lists of codes that stand under more than one status.
func markShared(responses []*Response) {
	type list struct {
		first, last *tree.Node
		length      int
	}
	listOf := func(r *Response) list {
		return list{r.Failures[0].Node, r.Failures[len(r.Failures)-1].Node, len(r.Failures)}
	}
	statuses, shared := map[list]string{}, map[list]bool{}
	responses = slices.DeleteFunc(slices.Clone(responses), func(r *Response) bool {
		return len(r.Failures) == 0 || len(r.Failures) == 1 && r.Failures[0].Listed
	})
	for _, r := range responses {
		if status, seen := statuses[listOf(r)]; seen && status != r.Status {
			shared[listOf(r)] = true
		}
		statuses[listOf(r)] = r.Status
	}
	for _, r := range responses {
		r.Shared = shared[listOf(r)]
	}
}

// StatusOf returns the HTTP status with which the response sends one of its failures, or 0 where
// the source does not tell.
func (r *Response) StatusOf(f *Failure) int {
	if r.Shared && (f.Status != 0 || !f.InResponseExample(r)) {
		return f.Status
	}
	return cmp.Or(r.ExactStatus(), f.Status)
}

// InResponseExample reports whether one of the response's own examples shows the failure.
func (f *Failure) InResponseExample(r *Response) bool {
	if f.example == nil {
		return false
	}
	return slices.ContainsFunc(r.Bodies, func(body Body) bool {
		return slices.ContainsFunc(body.Examples, func(example Example) bool {
			return slices.ContainsFunc(at(example.Value, f.at), func(n *tree.Node) bool { return n.Text == f.Code })
		})
	})
}
