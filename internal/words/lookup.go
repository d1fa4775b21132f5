package words

// The fixed words of the look-up box and of the code list's filters.
const (
	LookupPlaceholder = "Paste or type an error"
	LookupNeedsScript = "The look-up needs JavaScript. The list of codes works without it."
	LookupClear       = "Clear"
	LookupClose       = "Close"

	FilterLabel       = "Filter the codes"
	FilterText        = "Text"
	FilterPlaceholder = "Part of a code or a title"
	FilterAny         = "Any"
	FilterClear       = "Clear filters"
)

// Facets names each filter of the code list: its parameter in the address, then its label.
var Facets = [...][2]string{
	{"group", "Group"},
	{"lane", "Lane"},
	{"status", Status},
	{"retry", RetryColumn},
	{"tool", "Tool"},
	{"operation", "Operation"},
}
