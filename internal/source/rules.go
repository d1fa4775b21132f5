package source

import "docsite/internal/diag"

// The rules that any reader of files can report.
var (
	Unreadable = &diag.Rule{ID: "unreadable", Severity: diag.Error,
		Reason: "A file that cannot be read would be missing from the result.",
		Fix:    "check the file's name and permissions"}
	Encoding = &diag.Rule{ID: "encoding", Severity: diag.Error,
		Reason: "Text in an unknown encoding would be published garbled.",
		Fix:    "save the file as UTF-8"}
	Syntax = &diag.Rule{ID: "syntax", Severity: diag.Error,
		Reason: "The file is not valid YAML, JSON or TOML.",
		Fix:    "correct the syntax at this place"}
	Limit = &diag.Rule{ID: "limit", Severity: diag.Error,
		Reason: "Input far past any real use is refused before it can exhaust time or memory.",
		Fix:    "make the input smaller or flatter"}
	unsafeLink = &diag.Rule{ID: "symlink", Severity: diag.Error,
		Reason: "A symbolic link could publish a private file, or never end.",
		Fix:    "remove the link, or copy the file into the project"}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{Unreadable, Encoding, Syntax, Limit, unsafeLink}
