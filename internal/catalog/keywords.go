package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"docsite/internal/secret"
	"docsite/internal/tree"
)

// keywordValue is what a JSON Schema keyword takes.
type keywordValue int

const (
	takesAnything keywordValue = iota
	takesText
	takesNumber
	takesFlag
	takesList
	takesSchema
	takesSchemaList
	takesSchemaMap
)

// keywords holds JSON Schema 2020-12's keywords, and the catalog's example, optional and only.
var keywords = func() map[string]keywordValue {
	all := map[string]keywordValue{}
	for takes, names := range map[keywordValue]string{
		takesAnything:   "type const default example only dependentRequired",
		takesText:       "title description format pattern contentEncoding contentMediaType $comment $schema $id $anchor $ref",
		takesNumber:     "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
		takesFlag:       "optional deprecated readOnly writeOnly uniqueItems",
		takesList:       "enum examples required",
		takesSchema:     "items contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties not if then else contentSchema",
		takesSchemaList: "allOf anyOf oneOf prefixItems",
		takesSchemaMap:  "properties patternProperties dependentSchemas $defs",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = takes
		}
	}
	return all
}()

var keywordNames = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(keywords)) })

// IsSchemaKeyword reports whether a field's schema may hold the key.
func IsSchemaKeyword(name string) bool {
	_, known := keywords[name]
	return known
}

var (
	jsonTypes   = []string{"string", "integer", "number", "boolean", "object", "array", "null"}
	jsonType    = oneOf(jsonTypes...)
	keywordKind = [...]tree.Kind{takesText: tree.String, takesNumber: tree.Number, takesFlag: tree.Bool,
		takesList: tree.List, takesSchemaList: tree.List, takesSchemaMap: tree.Map}
)

// mapSubschemas returns a keyword's value with change applied to each schema directly inside it.
func mapSubschemas(keyword string, value *tree.Node, change func(*tree.Node) *tree.Node) *tree.Node {
	takes := keywords[keyword]
	if takes < takesSchema {
		return value
	}
	if takes == takesSchema {
		return change(value)
	}
	changed := &tree.Node{Kind: value.Kind, Pos: value.Pos}
	for _, item := range value.Items {
		changed.Items = append(changed.Items, change(item))
	}
	for _, member := range value.Members {
		changed.Members = append(changed.Members, tree.Member{Name: member.Name, Pos: member.Pos, Value: change(member.Value)})
	}
	return changed
}

// schema checks the schema of the named field, and returns it without x- keys and mistakes.
func (r *reader) schema(name string, n *tree.Node) *tree.Node {
	if n.Kind == tree.Bool {
		return n
	}
	clean := &tree.Node{Kind: tree.Map, Pos: n.Pos, Members: make([]tree.Member, 0, len(n.Members))}
	if n.Kind != tree.Map && n.Kind != tree.Null {
		r.findings.Add(r.wrongKind(n, "a JSON Schema").WithFix("write it like {type: string, example: abc}"))
		return clean
	}
	for _, member := range r.unique(n.Members) {
		if isPrivate(member) {
			continue
		}
		if !IsSchemaKeyword(member.Name) {
			r.unknownKey(member, keywordNames())
			continue
		}
		r.key = member.Name
		if member.Value = r.keyword(name, member.Name, member.Value); member.Value != nil {
			clean.Members = append(clean.Members, member)
		}
	}
	return clean
}

// keyword checks one keyword's value. It returns nil for one to leave out.
func (r *reader) keyword(field, keyword string, value *tree.Node) *tree.Node {
	takes := keywords[keyword]
	switch {
	case value.Kind == tree.Null && (value.Text == "" || takes != takesAnything):
		return nil
	case keyword == "type":
		return r.types(value)
	case keyword == "only":
		if surface.read(r, value) == "" {
			return nil
		}
	case takes == takesText && value.IsScalar():
		if stated := text.read(r, value); value.Kind != tree.String || stated != value.Text {
			return &tree.Node{Kind: tree.String, Text: stated, Pos: value.Pos}
		}
	case keyword == "required" && value.Kind == tree.Bool:
		r.findings.Add(r.wrongKind(value, "a list of property names").
			WithFix("remove it: a field is required unless it has optional: true"))
		return nil
	case takes != takesAnything && takes != takesSchema && value.Kind != keywordKind[takes]:
		r.findings.Add(r.wrongKind(value, (&tree.Node{Kind: keywordKind[takes]}).Describe()))
		return nil
	case takes == takesSchemaMap:
		schemas := &tree.Node{Kind: tree.Map, Pos: value.Pos, Members: slices.Clone(r.unique(value.Members))}
		for i, member := range schemas.Members {
			r.refuseSecret(member.Pos, secret.Find(member.Name))
			r.key = member.Name
			schemas.Members[i].Value = r.schema(member.Name, member.Value)
		}
		return schemas
	case takes >= takesSchema:
		return mapSubschemas(keyword, value, func(sub *tree.Node) *tree.Node { return r.schema(field, sub) })
	default:
		r.data(field, value)
	}
	return value
}

// types reads the keyword type, in which an unquoted null names the type.
func (r *reader) types(value *tree.Node) *tree.Node {
	if value.Kind == tree.List {
		list := &tree.Node{Kind: tree.List, Pos: value.Pos}
		for _, item := range value.Items {
			if name := r.types(item); name.Is(tree.String) {
				list.Items = append(list.Items, name)
			}
		}
		return list
	}
	switch name := jsonType.read(r, value); {
	case name == "":
		return nil
	case name != value.Text || value.Kind != tree.String:
		return &tree.Node{Kind: tree.String, Text: name, Pos: value.Pos}
	}
	return value
}

// data checks a value that is published as it stands, under the given name.
func (r *reader) data(name string, n *tree.Node) {
	if n.Kind == tree.String && !r.gaveUp() {
		r.refuseSecret(n.Pos, secret.FindNamed(name, n.Text))
	}
	for _, item := range n.Items {
		r.data(name, item)
	}
	for _, member := range r.unique(n.Members) {
		r.refuseSecret(member.Pos, secret.Find(member.Name))
		r.data(member.Name, member.Value)
	}
}

// MaxFields is how many fields a code, or the envelope, may have.
const MaxFields = 1000

var fields = codec[[]*Field]{
	read: func(r *reader, n *tree.Node) []*Field {
		members := r.mapping(n)
		if r.tooMany(n.Pos, len(members), MaxFields, "fields") {
			return nil
		}
		list := make([]*Field, len(members))
		for i, member := range members {
			r.key = member.Name
			list[i] = newField(member.Name, Origin{member.Pos, member.Value}, r.schema(member.Name, member.Value))
		}
		return list
	},
	write: func(list []*Field) *tree.Node {
		if list == nil {
			return nil
		}
		object := tree.NewMap()
		for _, field := range list {
			object.With(field.Name, field.Schema)
		}
		return object
	},
	schema: func() *tree.Node {
		return typed("object", "null").With("propertyNames", nameSchema()).With("additionalProperties", fieldRef())
	},
}

func fieldRef() *tree.Node { return tree.NewMap().With("$ref", tree.NewString("#/$defs/field")) }

// fieldSchema describes a field's schema to editors.
func fieldSchema() *tree.Node {
	byValue := map[keywordValue]*tree.Node{
		takesAnything:   tree.NewMap(),
		takesText:       text.schema(),
		takesNumber:     typed("number"),
		takesFlag:       typed("boolean"),
		takesList:       typed("array"),
		takesSchema:     fieldRef(),
		takesSchemaList: typed("array").With("items", fieldRef()),
		takesSchemaMap:  typed("object").With("additionalProperties", fieldRef()),
	}
	typeName := anyOf(jsonType.schema(), typed("null"))
	byName := map[string]*tree.Node{
		"type":     anyOf(typeName, typed("array").With("items", typeName)),
		"only":     described(surface.schema(), "The one surface that has this field."),
		"optional": described(typed("boolean"), "The field may be absent."),
		"example":  described(tree.NewMap(), "The value that examples show."),
	}
	properties := tree.NewMap()
	for _, name := range keywordNames() {
		properties.With(name, cmp.Or(byName[name], byValue[keywords[name]]))
	}
	return closedObject(properties, "object", "boolean", "null")
}
