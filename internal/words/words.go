// Package words holds every word that a built site shows and that is not the catalog's or a page's own.
// Each %s or %d is a place that the caller fills.
package words

// The frame around every page.
const (
	SkipToContent = "Skip to content"
	Menu          = "Menu"
	SiteNav       = "Site"
	LinksNav      = "Links"
	OnThisPage    = "On this page"
	Guides        = "Guides"
	Reference     = "Reference"
	AllPages      = "All %d pages"
	Pages         = "Pages"
	OpenLookup    = "Look up an error"
	ThemeAuto     = "Theme: as the system"
	EditPage      = "Edit this page"
	AsMarkdown    = "View as Markdown"
	Version       = "Version %s"
	PageNumber    = "%s, page %d"
	PagerNav      = "Pages of this list"
	Previous      = "Previous"
	Next          = "Next"
	Continues     = "The list continues on the next page."
	Moved         = "This page has moved"
	MovedLink     = "Go to its new address."
)

// Markdown pages.
const (
	Table         = "Table"
	TaskOpen      = "To do"
	TaskDone      = "Done"
	LinkToSection = "Link to this section"
)

// Alerts gives the title of each kind of callout.
var Alerts = map[string]string{"note": "Note", "tip": "Tip", "important": "Important", "warning": "Warning", "caution": "Caution"}

// The start page, the look-up page and the page for dead addresses.
const (
	HomeLead     = "Look up a code, a message or a whole response to learn what it means and what to do."
	Lookup       = "Look up"
	LookupLead   = "Paste a code, a message, a response or a log line. What you paste stays in your browser."
	LookupOrList = "Or browse every code."
	NotFound     = "Page not found"
	NotFoundLead = "Nothing is published at this address."
	CatalogJSON  = "The whole catalog as JSON"
	FullText     = "Every page in one file"
	Codes        = "Codes"
)

// The errors page.
const (
	Errors         = "Errors"
	ErrorsLead     = "How a failure looks, where it can arise, and every code."
	ErrorsListLead = "Every code, with what it means."
	Shape          = "The shape of a failure"
	ShapeExample   = "For example, "
	Members        = "What to branch on"
	WholeBody      = "the whole body"
	AnyCall        = "Any call can fail with these."
	CommonCodes    = "Common codes"
	LanesTitle     = "Where a call can fail"
	UnknownCodes   = "Unknown codes"
	UnknownDefault = "The service does not say what to do with a code that is not listed here. Keep a default branch wherever you switch on the code, and do not assume that a retry is safe."
	AllCodes       = "All codes"
	SkipToCodes    = "Go straight to the list of codes."
	NoCodes        = "The catalog lists no codes yet."
	NoSuchCodes    = "No code fits."
	MoreCodes      = "%d more codes are in the full list."
)

// The titles of columns.
const (
	Code        = "Code"
	Status      = "Status"
	RetryColumn = "Retry"
	Meaning     = "Meaning"
	DoThis      = "Do this"
	OtherFields = "Other fields"
	Field       = "Field"
	Type        = "Type"
	Description = "Description"
	Member      = "Member"
	Holds       = "Holds"
	BranchOnIt  = "Branch on it?"
	Route       = "Route"
	Notes       = "Notes"
)

// A code's page.
const (
	NotStated       = "Not stated"
	NoMeaning       = "What this code means is not stated."
	DidItChange     = "Did anything change?"
	MayIRetry       = "May I retry?"
	WhatToDo        = "What to do"
	ExampleMessage  = "Example message"
	NextAction      = "Next action"
	Fields          = "Fields"
	NoFields        = "This code has no fields of its own."
	Optional        = "optional"
	OnlyOn          = "%s only"
	OneOf           = "One of "
	Examples        = "On the wire"
	SentBy          = "Sent by"
	ReportedBy      = "Reported later by"
	Related         = "Related codes"
	FormerNames     = "Former names"
	Since           = "Since version %s"
	Deprecated      = "Deprecated"
	DeprecatedSince = "Deprecated since version %s"
	ReplacedBy      = "Replaced by "
	SeeAlso         = "See also"
	RPCCode         = "JSON-RPC %d"
	Yes             = "Yes"
	No              = "No"
)

// The pages of tools and operations.
const (
	Scope          = "Scope"
	OwnCodes       = "Its own codes"
	NoneListed     = "None listed"
	Here           = "Here:"
	NoOwnCodes     = "The catalog lists no codes for it."
	ReportedCodes  = "Codes that it reports for other calls"
	ReportedLater  = "Reported later by "
	ArrivesLater   = "Arrives later, after the call has succeeded."
	Meta           = "In tools/list"
	MetaCaption    = "The tool's entry names its codes"
	MetaCutCaption = "The tool's entry names its codes; these are the first %d of %d"
)

// The parity page.
const (
	Parity          = "Parity"
	ParityTitle     = "REST and MCP parity"
	ParityLead      = "Which codes each tool and its operations share, and why some stand on one side only."
	Pairs           = "Pairs"
	OnBothSides     = "On both sides"
	Explained       = "Explained"
	Gaps            = "Gaps"
	Gap             = "Gap"
	ComparedWith    = " compared with "
	MoreParity      = "The parity table has the rest."
	NoReason        = "No reason is stated."
	SomeCommonCodes = "%d common codes"
	NoPairCodes     = "Neither side lists a code."
	NoCounterpart   = "No counterpart"
	Show            = "Show"
	ShowAll         = "Everything"
	ShowDifferences = "Differences"
	ShowGaps        = "Gaps"
	NothingToShow   = "There are none on this page."
)

// The page of changes.
const (
	Changes     = "Changes"
	ChangesLead = "The codes that each version added and deprecated."
	Added       = "Added"
	NoVersion   = "Version not stated"
	Change      = "Change"
)
