// Package openapi reads what an OpenAPI document, 2.0 to 3.2, declares about failures: its
// operations, and for each failing status the codes with their sentences and fields.
// Callbacks and webhooks are left out, since their responses are the client's.
package openapi

import (
	"cmp"
	"slices"
	"strings"

	"docsite/internal/declared"
	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// Read reads the document in file, and the files that it refers to. The result is nil when the
// findings hold an error.
func Read(file source.File, options declared.Options) (*declared.API, diag.List) {
	r := reader{Reader: declared.NewReader(options), written: map[*declared.Endpoint]*tree.Node{}}
	if r.document = r.Open(file); r.document == nil {
		return nil, r.Findings
	}
	whole := diag.Pos{File: file.Name}
	if !IsDocument(r.document) {
		return nil, diag.List{declared.NotSource.At(whole, "this is no OpenAPI document: it has no openapi, swagger or paths key").
			WithFix("name the document's main file; `docsite import mcp` reads a list of tools, and `docsite import list` one of codes")}
	}
	api := &declared.API{Name: r.document.Get("info", "title").Scalar(), Document: r.document}
	for _, path := range r.paths() {
		api.Endpoints = append(api.Endpoints, r.operations(path)...)
	}
	nameUniquely(api.Endpoints)
	if len(api.Endpoints) == 0 {
		for _, member := range cmp.Or(r.document.Get("components", "responses"), r.document.Get("responses")).Entries() {
			api.Reusable = append(api.Reusable, r.response(member, nil))
			if response := api.Reusable[len(api.Reusable)-1]; response.ExactStatus() == 0 {
				response.Status = ""
			}
		}
	}
	hasBodies := slices.ContainsFunc(api.Responses(), func(response *declared.Response) bool { return len(response.Bodies) > 0 })
	if options.Unused {
		api.Reusable = append(api.Reusable, r.schemas(hasBodies)...)
	}
	// Where statuses tell of failures, one inside a success is about something else, such as a job.
	if !hasBodies {
		for _, endpoint := range api.Endpoints {
			endpoint.Responses = append(endpoint.Responses, r.failuresInSuccess(r.written[endpoint])...)
		}
	}
	if r.FindCodes(api, whole); r.Failed() {
		return nil, r.Findings
	}
	return api, r.Findings
}

// ExportMark is on each component that docsite's own Overlay adds to a document, so that
// applying it again replaces them.
const ExportMark = "x-docsite"

// schemas returns the named schemas that are surely failures, or, in a document whose responses
// have no bodies, those that are named like one.
func (r reader) schemas(hasBodies bool) []*declared.Response {
	var responses []*declared.Response
	for _, schema := range cmp.Or(r.document.Get("components", "schemas"), r.document.Get("definitions")).Entries() {
		// Any enum of reasons may be named for errors, so one counts only if its name says that it holds codes.
		isNamed := declared.IsErrorName(schema.Name) && (schema.Value.Get("enum") == nil || strings.Contains(declared.Plain(schema.Name), "errorcode"))
		if schema.Value.Get(ExportMark).IsTrue() || !hasBodies && isNamed {
			responses = append(responses, &declared.Response{Pos: schema.Pos, Bodies: []declared.Body{{Shapes: r.Shapes(schema.Value)}}})
		}
	}
	return responses
}

// IsDocument reports whether a parsed file is the main file of an OpenAPI description.
func IsDocument(n *tree.Node) bool {
	return n.Get("openapi") != nil || n.Get("swagger") != nil || n.Get("paths").Is(tree.Map)
}

type reader struct {
	*declared.Reader
	document *tree.Node
	written  map[*declared.Endpoint]*tree.Node // each operation as the document has it
}

// Methods are those that a path has a key of its own for.
var Methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// paths also reads an extension such as x-ms-paths, which holds the routes that differ only by their query.
func (r reader) paths() []tree.Member {
	var paths []tree.Member
	for _, member := range r.document.Members {
		isExtension := strings.HasPrefix(member.Name, "x-") && strings.HasSuffix(member.Name, "-paths")
		if member.Name != "paths" && !isExtension {
			continue
		}
		for _, path := range r.Follow(member.Value).Entries() {
			if strings.HasPrefix(path.Name, "/") || !isExtension && !strings.HasPrefix(path.Name, "x-") {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (r reader) operations(path tree.Member) []*declared.Endpoint {
	item := r.Follow(path.Value)
	members := item.Entries()
	if item != path.Value {
		members = slices.Concat(members, path.Value.Members)
	}
	members = slices.DeleteFunc(slices.Clone(members), func(m tree.Member) bool { return !slices.Contains(Methods, strings.ToLower(m.Name)) })
	var endpoints []*declared.Endpoint
	for _, member := range append(members, item.Get("additionalOperations").Entries()...) {
		operation := r.Follow(member.Value)
		if !operation.Is(tree.Map) {
			continue
		}
		// A fragment is never sent: it only lets one route have several operations.
		route, _, _ := strings.Cut(path.Name, "#")
		id, method := strings.TrimSpace(operation.Get("operationId").Scalar()), strings.ToUpper(member.Name)
		endpoint := &declared.Endpoint{
			Name: cmp.Or(id, method+" "+path.Name), Method: method, Path: route, Pos: member.Pos,
			Summary: operation.Get("summary").Scalar(), Description: operation.Get("description").Scalar(),
			Scopes:    scopes(cmp.Or(operation.Get("security"), r.document.Get("security"))),
			Responses: r.failures(operation),
		}
		endpoints, r.written[endpoint] = append(endpoints, endpoint), operation
	}
	return endpoints
}

// nameUniquely names an operation by its route where an earlier one has its id.
func nameUniquely(endpoints []*declared.Endpoint) {
	taken := map[string]bool{}
	for _, endpoint := range endpoints {
		if taken[endpoint.Name] {
			endpoint.Name = endpoint.Method + " " + endpoint.Path
		}
		taken[endpoint.Name] = true
	}
}

// scopes returns the scopes that an operation needs, unless it offers a choice between several sets.
func scopes(security *tree.Node) []string {
	var needed []string
	for _, requirement := range security.Elements() {
		var set []string
		for _, scheme := range requirement.Entries() {
			for _, scope := range scheme.Value.Elements() {
				if scope.Scalar() != "" && !slices.Contains(set, scope.Text) {
					set = append(set, scope.Text)
				}
			}
		}
		if needed != nil && set != nil && !slices.Equal(needed, set) {
			return nil
		}
		if set != nil {
			needed = set
		}
	}
	return needed
}

// Scopes returns what a document says that each of its OAuth scopes allows.
func Scopes(document *tree.Node) map[string]string {
	described := map[string]string{}
	cmp.Or(document.Get("components", "securitySchemes"), document.Get("securityDefinitions")).Walk(func(n *tree.Node) {
		for _, scope := range n.Get("scopes").Entries() {
			described[scope.Name] = scope.Value.Scalar()
		}
	})
	return described
}

func (r reader) failures(operation *tree.Node) []*declared.Response {
	var responses []*declared.Response
	all := r.Follow(operation.Get("responses")).Entries()
	for _, member := range all {
		isDefault := strings.EqualFold(member.Name, "default")
		if !isDefault && (len(member.Name) != 3 || member.Name[0] != '4' && member.Name[0] != '5') {
			continue
		}
		response := r.response(member, operation)
		if response.Status = strings.ToUpper(member.Name); isDefault {
			response.Status = "default"
		}
		// With no other answer for a success, the default is that too.
		if isDefault && !slices.ContainsFunc(all, func(m tree.Member) bool { return m.Name < "4" }) {
			for i, body := range response.Bodies {
				response.Bodies[i].Mixed = !slices.ContainsFunc(body.Shapes, (*declared.Shape).IsFailure)
			}
		}
		responses = append(responses, response)
	}
	return responses
}

// failuresInSuccess returns the response with status 200, if it tells of failures: by the alternatives
// of its schema that are one, or by the errors of GraphQL.
func (r reader) failuresInSuccess(operation *tree.Node) []*declared.Response {
	all := r.Follow(operation.Get("responses")).Entries()
	i := slices.IndexFunc(all, func(m tree.Member) bool { return m.Name == "200" })
	if i < 0 {
		return nil
	}
	whole := r.response(all[i], operation)
	response := &declared.Response{Status: whole.Status, ContentType: whole.ContentType, Pos: whole.Pos}
	for _, body := range whole.Bodies {
		failing := declared.Body{Shapes: declared.FailuresAmong(body.Shapes)}
		if failing.Shapes == nil && slices.ContainsFunc(body.Shapes, isGraphQL) {
			failing = declared.Body{Shapes: body.Shapes, Mixed: true}
		}
		for _, example := range body.Examples {
			if errors := example.Value.Get("errors").Elements(); len(errors) > 0 && errors[0].Get("extensions") != nil {
				failing.Examples = append(failing.Examples, example)
			}
		}
		if len(failing.Shapes)+len(failing.Examples) > 0 {
			response.Bodies = append(response.Bodies, failing)
		}
	}
	if response.Bodies == nil {
		return nil
	}
	return []*declared.Response{response}
}

func isGraphQL(shape *declared.Shape) bool {
	return slices.ContainsFunc(shape.Member("errors"), func(list *declared.Shape) bool {
		return slices.ContainsFunc(list.Member(declared.Every), func(item *declared.Shape) bool { return item.Member("extensions") != nil })
	})
}

func (r reader) response(member tree.Member, operation *tree.Node) *declared.Response {
	n := r.Follow(member.Value)
	response := &declared.Response{Status: member.Name, Pos: member.Pos, Unread: n == nil,
		Description: cmp.Or(member.Value.Get("description"), n.Get("description"), n.Get("summary")).Scalar()}
	for _, header := range n.Get("headers").Entries() {
		response.Headers = append(response.Headers, declared.Header{Name: header.Name, Example: r.headerExample(r.Follow(header.Value))})
	}
	if n.Get("schema") != nil || n.Get("examples") != nil {
		body := declared.Body{Shapes: r.Shapes(n.Get("schema"))}
		for _, example := range n.Get("examples").Entries() {
			body.Examples = append(body.Examples, declared.Example{Value: unquoted(r.Follow(example.Value))})
		}
		response.Bodies = append(response.Bodies, body)
		if produces := cmp.Or(operation.Get("produces"), r.document.Get("produces")).Elements(); len(produces) == 1 {
			response.ContentType = produces[0].Text
		}
	}
	content := n.Get("content").Entries()
	isJSON := func(media tree.Member) bool { return strings.Contains(strings.ToLower(media.Name), "json") }
	hasJSON := slices.ContainsFunc(content, isJSON)
	for _, media := range content {
		if isJSON(media) || !hasJSON {
			response.ContentType = cmp.Or(response.ContentType, media.Name)
			response.Bodies = append(response.Bodies, r.body(r.Follow(media.Value)))
		}
	}
	return response
}

func (r reader) headerExample(header *tree.Node) string {
	example := cmp.Or(header.Get("example"), header.Get("x-example"))
	for _, shape := range r.Shapes(header.Get("schema")) {
		example = cmp.Or(example, shape.Example(), shape.Constant())
	}
	return example.Scalar()
}

func (r reader) body(media *tree.Node) declared.Body {
	body := declared.Body{Shapes: r.Shapes(cmp.Or(media.Get("schema"), media.Get("itemSchema")))}
	if example := r.Follow(media.Get("example")); example != nil {
		body.Examples = append(body.Examples, declared.Example{Value: unquoted(example)})
	}
	for _, member := range media.Get("examples").Entries() {
		example := r.Follow(member.Value)
		value := r.Follow(cmp.Or(example.Get("value"), example.Get("dataValue"), example.Get("serializedValue")))
		if external := example.Get("externalValue"); value == nil && strings.HasSuffix(external.Scalar(), ".json") {
			value = r.Target(external)
		}
		if value != nil {
			body.Examples = append(body.Examples, declared.Example{Value: unquoted(value),
				Summary: example.Get("summary").Scalar(), Description: example.Get("description").Scalar()})
		}
	}
	return body
}

// unquoted reads an example that is JSON written as text.
func unquoted(example *tree.Node) *tree.Node {
	if example.Is(tree.String) {
		if value, _ := tree.ParseJSON(example.Pos.File, []byte(example.Text)); value != nil {
			value.Walk(func(n *tree.Node) {
				n.Pos = example.Pos
				for i := range n.Members {
					n.Members[i].Pos = example.Pos
				}
			})
			return value
		}
	}
	return example
}
