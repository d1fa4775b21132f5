package site

import "docsite/internal/diag"

var (
	addressTaken = &diag.Rule{ID: "address-taken", Severity: diag.Error,
		Reason: "Only one of two files that claim an address could be published.",
		Fix:    "rename or remove one of them"}
	deadLink = &diag.Rule{ID: "dead-link", Severity: diag.Warning,
		Reason: "A link that leads nowhere is published as plain text.",
		Fix:    "link to a page's .md file, to an address from the site's root, or to a file in content/ or static/"}
	deadAnchor = &diag.Rule{ID: "dead-anchor", Severity: diag.Warning,
		Reason: "The reader lands at the top of the page, and not at the section.",
		Fix:    "use the anchor of one of the page's headings"}
	aliasTaken = &diag.Rule{ID: "alias-taken", Severity: diag.Warning,
		Reason: "A former address can lead to one page only, and not from the address of another.",
		Fix:    "remove one of the claims"}
	badAlias = &diag.Rule{ID: "alias-address", Severity: diag.Warning,
		Reason: "An alias that is no path inside the site gets no redirect.",
		Fix:    "write the former address from the site's root, such as /old/page/"}
	fileName = &diag.Rule{ID: "file-name", Severity: diag.Error,
		Reason: "A site with this file could not be built or checked out on every system.",
		Fix:    `rename it, without <>:"\|?* or a closing dot or space, and not as a device such as con`}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{addressTaken, deadLink, deadAnchor, aliasTaken, badAlias, fileName}
