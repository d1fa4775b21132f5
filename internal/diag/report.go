package diag

import (
	"encoding/json"
	"io"
)

// Report is the findings of one run, with what its output formats need to know.
type Report struct {
	Findings List
	Sources  Sources                  // for text; may be nil
	All      bool                     // text lists every finding, however often its rule fires
	RepoPath func(file string) string // a position's file from the repository's root, for GitHub and SARIF
	Version  string                   // of docsite, for SARIF
	Summary  any                      // for JSON, beside the findings; may be nil
}

// Format is one way to print a report.
type Format struct {
	Name  string
	Write func(Report, io.Writer) error
}

// Formats lists the output formats, the default first.
var Formats = []Format{
	{"text", Report.WriteText},
	{"json", Report.WriteJSON},
	{"github", Report.WriteGitHub},
	{"sarif", Report.WriteSARIF},
}

// Record is a finding as JSON output gives it.
type Record struct {
	Rule      string   `json:"rule"`
	Severity  Severity `json:"severity,omitempty"`
	Message   string   `json:"message"`
	File      string   `json:"file,omitempty"`
	Line      int      `json:"line,omitempty"`
	Column    int      `json:"column,omitempty"`
	Code      string   `json:"code,omitempty"`
	Tool      string   `json:"tool,omitempty"`
	Operation string   `json:"operation,omitempty"`
	Address   string   `json:"address,omitempty"`
	Fix       string   `json:"fix,omitempty"`
}

// Record returns the finding as plain data.
func (f Finding) Record() Record {
	return Record{f.Rule.ID, f.Severity, f.Message, f.Pos.File, f.Pos.Line, f.Pos.Column, f.Code, f.Tool, f.Operation, f.Address, f.Fix}
}

// WriteJSON prints {"findings": [...]}.
func (r Report) WriteJSON(w io.Writer) error {
	records := make([]Record, 0, len(r.Findings))
	for _, f := range r.Findings.Sorted() {
		records = append(records, f.Record())
	}
	document := map[string]any{"findings": records}
	if r.Summary != nil {
		document["summary"] = r.Summary
	}
	return writeJSON(w, document)
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// advice is the message with its fix, for formats that have one place for both.
func (f Finding) advice() string {
	if f.Fix == "" {
		return Printable(f.Message)
	}
	return Printable(f.Message) + "\nfix: " + Printable(f.Fix)
}
