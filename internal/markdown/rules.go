package markdown

import "docsite/internal/diag"

var (
	frontMatter = &diag.Rule{ID: "front-matter", Severity: diag.Error,
		Reason: "Front matter that cannot be read could publish a draft or lose a redirect.",
		Fix:    "correct the front matter"}
	// BadDirective is also for the caller, who knows which arguments a directive takes.
	BadDirective = &diag.Rule{ID: "directive", Severity: diag.Error,
		Reason: "The page would lack the catalog data that its prose speaks of.",
		Fix:    `write it like ::envelope{code="not_found" surface="mcp"}`}
	nearDirective = &diag.Rule{ID: "near-directive", Severity: diag.Warning,
		Reason: "A mistyped directive is published as text.",
		Fix:    "correct the directive's name"}
	unsafeLink = &diag.Rule{ID: "unsafe-link", Severity: diag.Warning,
		Reason: "A link that runs a script or opens a local file is never published as a link.",
		Fix:    "link to a page, or to an https:// address"}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{frontMatter, BadDirective, nearDirective, unsafeLink}
