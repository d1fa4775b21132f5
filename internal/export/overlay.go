package export

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/markdown"
	"docsite/internal/openapi"
	"docsite/internal/tree"
)

// overlayWriter collects the actions of an OpenAPI Overlay. An update merges into what is there,
// so each thing that the catalog describes is removed first; the rest of a response stays.
type overlayWriter struct {
	catalog           *catalog.Catalog
	actions           []*tree.Node
	schemas, examples *tree.Node
	components        map[*catalog.Entry]component
	responses         map[string]*tree.Node // by what they are made from, since common codes give most operations the same
}

// component says what the Overlay holds for a code under components.
type component struct{ hasSchema, hasExample bool }

func overlay(in *Input) ([]byte, error) {
	c := in.Catalog
	w := &overlayWriter{catalog: c, schemas: tree.NewMap(), examples: tree.NewMap(),
		components: map[*catalog.Entry]component{}, responses: map[string]*tree.Node{}}
	later := 0
	for _, e := range c.Errors {
		switch {
		case !slices.Contains(e.Surfaces, catalog.REST):
		case e.Lane == catalog.LaneAsync:
			later++
		default:
			w.addComponent(e)
		}
	}
	if len(w.components) == 0 {
		return nil, errors.New("no code is sent over REST; see operations and service.surfaces in the catalog")
	}
	if later > 0 {
		in.Notes = append(in.Notes, "left out "+diag.Plural(later, "async code")+": a successful response reports such a code")
	}
	w.remove("$.components['schemas','examples'][?(@['" + openapi.ExportMark + "'] == true)]")
	w.update("$", tree.NewMap().With("components", tree.NewMap().With("schemas", w.schemas).With("examples", w.examples)))
	for _, operation := range c.Operations {
		w.addOperation(operation)
	}
	return jsonFile(tree.NewMap().
		With("overlay", tree.NewString("1.0.0")).
		With("info", tree.NewMap().With("title", tree.NewString(c.Title())).With("version", tree.NewString(cmp.Or(c.Service.Version, "1")))).
		// Without this, Speakeasy's tools read targets in a dialect older than the standard.
		With("x-speakeasy-jsonpath", tree.NewString("rfc9535")).
		With("actions", tree.NewList(w.actions...))), nil
}

func (w *overlayWriter) remove(target string) {
	w.actions = append(w.actions, tree.NewMap().With("target", tree.NewString(target)).With("remove", tree.NewBool(true)))
}

func (w *overlayWriter) update(target string, value *tree.Node) {
	w.actions = append(w.actions, tree.NewMap().With("target", tree.NewString(target)).With("update", value))
}

// componentName uses the slug, which has only the characters that a component's name may have.
func componentName(e *catalog.Entry) string { return "error." + e.Slug }

func (w *overlayWriter) addComponent(e *catalog.Entry) {
	schema := envelope.CodeSchema(w.catalog, e, catalog.REST)
	added := component{hasSchema: schema != nil, hasExample: schema != nil && !slices.ContainsFunc(e.AllFields(), lacksExample)}
	w.components[e] = added
	if added.hasSchema {
		w.schemas.With(componentName(e), portable(schema).
			With("title", tree.Stated(e.Title)).With("description", tree.Stated(e.Meaning)).With(openapi.ExportMark, tree.NewBool(true)))
	}
	if added.hasExample {
		w.examples.With(componentName(e), w.example(e, nil).With(openapi.ExportMark, tree.NewBool(true)))
	}
}

// lacksExample reports whether examples show a stand-in, such as "<count>", that the field's schema may refuse.
func lacksExample(field *catalog.Field) bool {
	if !field.On(catalog.REST) || catalog.StatedExample(field.Schema) != nil {
		return false
	}
	if nested := field.Nested(); nested != nil {
		return slices.ContainsFunc(nested, lacksExample)
	}
	return catalog.StatedExample(field.Schema.Get("items")) == nil &&
		slices.ContainsFunc(field.JSONSchema(catalog.REST).Entries(), func(keyword tree.Member) bool {
			return keyword.Name != "description" && (keyword.Name != "type" || keyword.Value.Text != "string")
		})
}

func (w *overlayWriter) example(e *catalog.Entry, send *catalog.Send) *tree.Node {
	return tree.NewMap().With("summary", tree.Stated(e.Title)).With("value", envelope.Body(w.catalog, e, catalog.REST, send))
}

const anyOtherStatus = "default"

func (w *overlayWriter) addOperation(operation *catalog.Endpoint) {
	byStatus := map[string][]*catalog.Send{}
	for _, e := range w.catalog.Codes(operation) {
		if _, sent := w.components[e]; !sent {
			continue
		}
		listing := cmp.Or(operation.Listing(e), &catalog.Send{Entry: e})
		statuses := e.Statuses
		if listing.Status != 0 || statuses == nil {
			statuses = []int{listing.Status}
		}
		for _, status := range statuses {
			send, key := *listing, strconv.Itoa(status)
			send.Status = status
			// The response of a status below 300 describes success, and is not the catalog's to replace.
			if status < http.StatusMultipleChoices {
				key = anyOtherStatus
			}
			if !slices.ContainsFunc(byStatus[key][max(0, len(byStatus[key])-len(statuses)):], func(s *catalog.Send) bool { return s.Entry == e }) {
				byStatus[key] = append(byStatus[key], &send)
			}
		}
	}
	if len(byStatus) == 0 {
		return
	}
	target, keys := operationTarget(operation), slices.Sorted(maps.Keys(byStatus))
	w.remove(target + ".responses" + selector(keys...) + selector("$ref"))
	responses := tree.NewMap()
	for _, key := range keys {
		responses.With(key, w.sharedResponse(byStatus[key]))
	}
	for _, part := range []string{"content", "headers"} {
		w.removeDescribed(target, responses, part)
	}
	w.update(target, tree.NewMap().With("responses", responses))
}

// removeDescribed removes the media types, or the headers, that the new responses bring.
func (w *overlayWriter) removeDescribed(target string, responses *tree.Node, part string) {
	statuses := map[string][]string{}
	for _, response := range responses.Members {
		for _, described := range response.Value.Get(part).Entries() {
			statuses[described.Name] = append(statuses[described.Name], response.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(statuses)) {
		w.remove(target + ".responses" + selector(statuses[name]...) + "." + part + selector(name))
	}
}

func (w *overlayWriter) sharedResponse(sends []*catalog.Send) *tree.Node {
	key := joined(sends, "\x00", func(s *catalog.Send) string {
		return s.Entry.Code + "\x00" + strconv.Itoa(s.Status) + "\x00" + s.Note + "\x00" + s.Message
	})
	if w.responses[key] == nil {
		w.responses[key] = w.response(sends)
	}
	return w.responses[key]
}

func (w *overlayWriter) response(sends []*catalog.Send) *tree.Node {
	var lines []string
	headers, content := tree.NewMap(), tree.NewMap()
	for _, send := range sends {
		e := send.Entry
		lines = append(lines, describeSend(send))
		mediaType := ""
		for _, header := range cmp.Or(envelope.For(w.catalog, e, catalog.REST, send), &envelope.Example{}).Headers {
			if strings.EqualFold(header.Name, "Content-Type") {
				mediaType = header.Value
			} else if headers.Get(header.Name) == nil {
				headers.With(header.Name, tree.NewMap().
					With("schema", tree.NewMap().With("type", tree.NewString("string"))).With("example", tree.NewString(header.Value)))
			}
		}
		if w.components[e].hasSchema {
			w.addBody(content, mediaType, send)
		}
	}
	return tree.NewMap().With("description", tree.NewString(strings.Join(lines, "\n"))).
		With("headers", unlessEmpty(headers)).With("content", unlessEmpty(content))
}

func (w *overlayWriter) addBody(content *tree.Node, mediaType string, send *catalog.Send) {
	e := send.Entry
	if content.Get(mediaType) == nil {
		content.With(mediaType, tree.NewMap().With("schema", tree.NewMap().With("anyOf", tree.NewList())).With("examples", tree.NewMap()))
	}
	choices := content.Get(mediaType, "schema", "anyOf")
	choices.Items = append(choices.Items, reference("#/components/schemas/"+componentName(e)))
	switch examples := content.Get(mediaType, "examples"); {
	case !w.components[e].hasExample:
	case send.Message == "" && send.Status == e.Status():
		examples.With(e.Code, reference("#/components/examples/"+componentName(e)))
	default:
		examples.With(e.Code, w.example(e, send))
	}
}

func describeSend(send *catalog.Send) string {
	line := "- " + string(markdown.AppendCode(nil, oneLine(send.Entry.Code)))
	if send.Status != 0 && send.Status < http.StatusMultipleChoices {
		line += fmt.Sprintf(" (with status %d)", send.Status)
	}
	if text := oneLine(cmp.Or(send.Note, send.Entry.Title)); text != "" {
		line += ": " + text
	}
	return line
}

func unlessEmpty(object *tree.Node) *tree.Node {
	if object.Members == nil {
		return nil
	}
	return object
}

// operationTarget prefers the method and the path, since an operation need not have an operationId.
func operationTarget(operation *catalog.Endpoint) string {
	if operation.Method == "" || operation.Path == "" {
		return "$.paths.*[?(@.operationId == " + pathString(operation.Name) + ")]"
	}
	target, method := "$.paths"+selector(operation.Path), strings.ToLower(operation.Method)
	if slices.Contains(openapi.Methods, method) {
		return target + "." + method
	}
	return target + ".additionalOperations" + selector(operation.Method)
}

func selector(names ...string) string { return "[" + joined(names, ",", pathString) + "]" }

// pathString quotes text for JSONPath, whose escapes are JSON's but for the quotes.
func pathString(text string) string {
	quoted := string(tree.AppendQuoted(nil, text))
	return "'" + strings.ReplaceAll(strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`), "'", `\'`) + "'"
}
