// Package conform holds values against JSON Schemas, with bounded work.
// It never reads a file or the network, whatever a $ref names.
package conform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"docsite/internal/tree"
)

// Fault is one way in which a value breaks a schema.
type Fault struct {
	Path  string     // from the value to the part at fault, as in "[0].path"; "" for the value itself
	Value *tree.Node // that part
	Text  string     // such as "got string, want integer"
}

// Checker compiles each distinct schema once. The zero value is ready, and goroutines may share it.
type Checker struct{ schemas sync.Map }

// Check returns the first fault of a value against a plain JSON Schema, or nil. A schema that
// cannot tell finds no fault.
func (c *Checker) Check(schema, value *tree.Node) *Fault {
	if surelyFits(schema, value) {
		return nil
	}
	known, _ := c.schemas.LoadOrStore(schema.JSON(), New(schema))
	fault, _ := known.(*Schema).Check(value)
	return fault
}

func firstFault(failure *jsonschema.ValidationError, value *tree.Node) *Fault {
	keyword := strings.Join(failure.ErrorKind.KeywordPath(), "/")
	// No single branch of a choice is to blame.
	if len(failure.Causes) == 0 || keyword == "anyOf" || keyword == "oneOf" || keyword == "contains" {
		whole := value
		fault := &Fault{Text: failure.ErrorKind.LocalizedString(message.NewPrinter(language.English))}
		for _, step := range failure.InstanceLocation {
			if index, err := strconv.Atoi(step); err == nil && value.Is(tree.List) {
				value, fault.Path = value.Items[index], fault.Path+"["+step+"]"
			} else {
				value, fault.Path = value.Get(step), fault.Path+"."+step
			}
		}
		fault.Value = cmp.Or(value, whole)
		return fault
	}
	// The library visits properties in no fixed order.
	faults := make([]*Fault, len(failure.Causes))
	for i, cause := range failure.Causes {
		faults[i] = firstFault(cause, value)
	}
	return slices.MinFunc(faults, func(a, b *Fault) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Text, b.Text)) })
}

// surelyFits spares the usual schema, which is used once, the cost of compiling. In doubt it says no.
func surelyFits(schema, value *tree.Node) bool {
	all := func(nodes []*tree.Node, holds func(*tree.Node) bool) bool {
		return !slices.ContainsFunc(nodes, func(n *tree.Node) bool { return !holds(n) })
	}
	equal := func(other *tree.Node) bool {
		return value.IsScalar() && other.Kind == value.Kind && other.Text == value.Text
	}
	for _, keyword := range schema.Entries() {
		fits, stated := true, keyword.Value
		switch keyword.Name {
		case "title", "description", "examples", "default", "format", "deprecated", "$comment":
		case "type":
			fits = hasType(value, stated.Text)
		case "const":
			fits = equal(stated)
		case "enum":
			fits = slices.ContainsFunc(stated.Items, equal)
		case "required":
			fits = all(stated.Items, func(name *tree.Node) bool { return value.Get(name.Text) != nil })
		case "items":
			fits = all(value.Items, func(item *tree.Node) bool { return surelyFits(stated, item) })
		case "properties":
			for _, member := range value.Members {
				property := stated.Get(member.Name)
				fits = fits && (property == nil || surelyFits(property, member.Value))
			}
		default:
			fits = false
		}
		if !fits {
			return false
		}
	}
	return schema.Is(tree.Map)
}

func hasType(value *tree.Node, name string) bool {
	return name == value.Kind.SchemaType() || name == "integer" && value.Kind == tree.Number && !strings.ContainsAny(value.Text, ".eE")
}
