package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docsite/internal/catalog"
	"docsite/internal/diag"
	"docsite/internal/testproject"
	"docsite/internal/tree"
)

// mistake is a one-line catalog with one fault, which starts at the ‸.
type mistake struct{ yaml, rule, says string }

// misshapen lists the mistakes that show in a value alone, which the JSON Schema refuses too.
var misshapen = []mistake{
	{"‸[a]", "invalid-value", "must be a mapping"},
	{"‸erors: {}", "unknown-key", `did you mean "errors"`},
	{"format: ‸2", "newer-format", "upgrade docsite"},
	{"format: ‸one", "invalid-value", "leave it out"},
	{"service: ‸Acme", "invalid-value", "must be a mapping"},
	{"service: {mcp_revision: ‸2025-11-05}", "invalid-value", "2025-11-25"},
	{"service: {surfaces: [mcp, ‸grpc]}", "invalid-value", "one of mcp, rest"},
	{"site: {accent: ‸blue}", "invalid-value", "hex colour"},
	{"site: {language: ‸pt_BR}", "invalid-value", "pt-BR"},
	{"site: {base_url: ‸example.com/docs}", "invalid-value", "whole address"},
	{`site: {edit_url: ‸"javascript:alert(1)"}`, "invalid-value", "https://"},
	{`site: {links: {Home: ‸"javascript:alert(1)"}}`, "invalid-value", "mailto:"},
	{"site: {links: [‸{title: Home}]}", "invalid-value", "a title and a url"},
	{"envelope: {values: {retry: {‸later: true}}}", "unknown-key", "after_wait"},
	{"envelope: {mcp: {structured: ‸no}}", "invalid-value", "true or false"},
	{"rules: {slug-case: ‸ignore}", "invalid-value", "off"},
	{"waivers: [‸{rule: slug-case}]", "invalid-value", "a rule and a reason"},
	{"errors: ‸[a, b]", "invalid-value", "each name as a key"},
	{"tools: {t: {errors: [‸[a, b]]}}", "invalid-value", "does not join lists"},
	{"tools: {t: {errors: [‸{a: A note.}]}}", "invalid-value", "with no dash"},
	{`errors: {‸" ": {}}`, "invalid-value", "is empty"},
	{`errors: {‸"a\nb": {}}`, "invalid-value", "line break"},
	{"errors: {‸" + strings.Repeat("n", catalog.MaxName+1) + ": {}}", "invalid-value", "longer than"},
	{"errors: {a: ‸Not found}", "invalid-value", "must be a mapping"},
	{"errors: {a: {‸titel: A}}", "unknown-key", `did you mean "title"`},
	{"errors: {a: {‸description: A}}", "unknown-key", `did you mean "meaning"`},
	{"errors: {a: {title: Wait, ‸then retry}}", "unknown-key", "holds a comma"},
	{"errors: {a: {message: ‸{name}}}", "invalid-value", "in quotes"},
	{"errors: {a: {status: [404, ‸42]}}", "invalid-value", "200 to 599"},
	{"errors: {a: {lane: ‸protokol, rpc_code: 1}}", "invalid-value", "use protocol"},
	{"errors: {a: {retry: ‸true}}", "invalid-value", "after_fix"},
	{"errors: {a: {common: ‸yes}}", "invalid-value", "true"},
	{"errors: {a: {slug: ‸../b}}", "invalid-value", "lower-case"},
	{"errors: {a: {only: ‸rest}}", "invalid-value", "the reason"},
	{"errors: {a: {only: ‸{rest: a, mcp: b}}}", "invalid-value", "one surface"},
	{"errors: {a: {only: {‸rest: true}}}", "invalid-value", "needs a reason"},
	{"errors: {a: {headers: {‸Retry After: 1}}}", "invalid-value", "header name"},
	{`errors: {a: {headers: {A: ‸"b\nC: d"}}}`, "invalid-value", "one line"},
	{"errors: {a: {fields: {f: ‸string}}}", "invalid-value", "type: string"},
	{"errors: {a: {fields: {f: {type: ‸interger}}}}", "invalid-value", "use integer"},
	{"errors: {a: {fields: {f: {required: ‸true}}}}", "invalid-value", "optional: true"},
	{"errors: {a: {fields: {f: {minimum: ‸low}}}}", "invalid-value", "a number"},
	{"errors: {a: {fields: {f: {items: {properties: {p: {‸exampel: 1}}}}}}}", "unknown-key", `did you mean "example"`},
	{"errors: {a: {fields: {f: {anyOf: [{only: ‸web}]}}}}", "invalid-value", "mcp, rest"},
	{"tools: {t: {‸method: GET}}", "unknown-key", "use one of"},
	{"operations: {o: {method: ‸GET /a}}", "invalid-value", "HTTP method"},
	{"{errors: {a: }, tools: {t: {errors: {a: {status: ‸7}}}}}", "invalid-value", "200 to 599"},
	{"{errors: {a: }, tools: {t: {gaps: {‸a: }}}}", "invalid-value", "needs a reason"},
}

// inconsistent lists the mistakes that take the loader to see.
var inconsistent = []mistake{
	{"errors: {a: {title: A, ‸title: B}}", "duplicate", "c.yaml:1:14"},
	{"errors: {a: {}, ‸a: {}}", "duplicate", "c.yaml:1:10"},
	{"{errors: {a: }, ‸errors: {b: }, tools: {t: {errors: [a, b]}}}", "duplicate", `the key "errors"`},
	{"{errors: {a: }, tools: {t: {errors: [a, ‸a]}}}", "duplicate", "listed twice"},
	{"errors: {a: {slug: b}, ‸b: {}}", "duplicate", "another slug"},
	{"{errors: {not_found: }, tools: {t: {errors: [‸notfound]}}}", "unknown-name", `did you mean "not_found"`},
	{"errors: {a: {aliases: old}, b: {see: ‸old}}", "unknown-name", `write "a"`},
	{"errors: {a: {replaced_by: ‸nothing}}", "unknown-name", "define the code"},
	{"errors: {a: {replaced_by: ‸a}}", "invalid-value", "replace itself"},
	{`errors: {a: {aliases: [‸""]}}`, "invalid-value", "is empty"},
	{"errors: {a: {deprecated: ‸no}}", "invalid-value", "true, false or a version"},
	{"errors: {a: {slug: ‸con}}", "invalid-value", "reserved"},
	{"errors: {a: {lane: async, reported_by: ‸poll}}", "unknown-name", "no tool"},
	{"errors: {a: {lane: Result, rpc_code: ‸1}}", "invalid-value", "add lane: protocol"},
	{"errors: {a: {reported_by: ‸t}}", "invalid-value", "add lane: async"},
	{"errors: {a: {lane: ‸protocol}}", "no-rpc-code", "add rpc_code"},
	{"errors: {TIMEOUT: , ‸Timeout: }", "slug-case", "give it a slug"},
	{"tools: {t: {rest: ‸getBrand}}", "unknown-name", "no operation"},
	{"tools: {t: {gaps: {‸a: Why.}}}", "unknown-name", "no code"},
	{"{scopes: {read: }, tools: {t: {scope: ‸write}}}", "unknown-scope", "under scopes"},
	{"site:\n  accent:‸ #0b6bcb", "invalid-value", "in quotes"},
	{"envelope: {body: {error: ‸$cod}}", "near-placeholder", "did you mean $code"},
	{"envelope: {body: {type: ‸'https://acme.example/probs/$code'}}", "near-placeholder", "$code is only a part"},
	{"envelope: {body: {error: $code, text: ‸'$title: $message'}}", "near-placeholder", "$title is only a part"},
	{"envelope: {body: {a: ‸$body}}", "envelope", "only in async"},
	{"envelope: {body: ‸$value}", "envelope", "request_id: $value"},
	{"envelope: {body: {ids: ‸[$value]}}", "envelope", "request_id: $value"},
	{"envelope: {async: {id: ‸$value, result: $body}}", "envelope", "request_id: $value"},
	{"{envelope: {mcp: {text: ‸$value}}, errors: {a: }}", "envelope", "request_id: $value"},
	{"envelope: {body: {...: ‸$code}}", "envelope", "...: $fields"},
	{"envelope: {async: ‸{status: done}}", "envelope", "put $body"},
	{"{envelope: {body: {type: ‸$url}}, errors: {a: , b: }}", "envelope", "site.base_url"},
	{"{envelope: {body: {code: $number}}, errors: {1: , ‸007: }}", "envelope", "not a JSON number"},
	{"{envelope: {body: {error: $code}, fields: {‸id: }}, errors: {a: , b: }}", "envelope", "no place"},
	{"errors: {a: {lane: http, fields: {‸f: }}}", "envelope", "envelope.http"},
	{"errors: {a: {fields: {‸message: }}}", "envelope", "rename the field"},
	{"{envelope: {async: {‸message: done, ...: $body}}, errors: {a: {lane: async}}}", "envelope", "also a member"},
	{"{envelope: {async: {job: 1, ...: $body}}, errors: {a: {lane: async, fields: {‸job: }}}}", "envelope", "rename the field"},
	{"{envelope: {body: $code, async: {...: ‸$body}}, errors: {a: {lane: async}}}", "envelope", "cannot be spread"},
	{"{service: {mcp_revision: 2025-11-25}, envelope: {body: ‸[$code]}, errors: {a: }}", "envelope", "an object"},
	{"{service: {mcp_revision: 2025-11-25}, envelope: {body: ‸[$code], async: $body}, errors: {a: {lane: async}}}", "envelope", "an object"},
}

func (m mistake) source() string { return strings.Replace(m.yaml, "‸", "", 1) }

func (m mistake) place() diag.Pos {
	before, _, _ := strings.Cut(m.yaml, "‸")
	return diag.Pos{File: "c.yaml", Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndex(before, "\n")}
}

func loadText(yaml string) (*catalog.Catalog, diag.List) {
	return catalog.Merge([]*catalog.Part{catalog.NewPart(tree.ParseYAML("c.yaml", []byte(yaml)))})
}

func describe(findings diag.List) string {
	var out strings.Builder
	_ = diag.WriteText(&out, findings, nil)
	return out.String()
}

func TestEachMistakeIsReportedOnceWithPlaceAndFix(t *testing.T) {
	for _, m := range slices.Concat(misshapen, inconsistent) {
		_, findings := loadText(m.source())
		if len(findings) != 1 || findings[0].Rule.ID != m.rule || findings[0].Pos != m.place() || findings[0].Fix == "" ||
			!strings.Contains(describe(findings), m.says) {
			t.Errorf("%s\nwant %s at %s, saying %q; got\n%s", m.yaml, m.rule, m.place(), m.says, describe(findings))
		}
	}
}

func places(findings diag.List) []string {
	var found []string
	for _, f := range findings.Sorted() {
		found = append(found, fmt.Sprintf("%s %s", f.Pos, f.Rule.ID))
	}
	return found
}

func TestOneRunReportsEveryMistakeOfEveryFile(t *testing.T) {
	_, findings := catalog.Load(testproject.New(t, testproject.Files{
		"catalog/a.yaml":      "errors:\n  gone:\n    status: 42\n    retry: maybe\n    see: [missing]\n---\nsite: {titel: A}\n",
		"catalog/deep/b.json": "{\"errors\": {\n  \"gone\": {\"lane\": 3}}}",
		"catalog/c.YML":       "tools:\n  t: {rest: o}\nsite: {title: C}\n",
		"catalog/d.yaml":      "site: {title: D}\n",
		"catalog/notes.txt":   "not: [a catalog",
		"catalog/.draft.yaml": "not: [a catalog",
	}))
	want := []string{
		"catalog/a.yaml:3:13 invalid-value", "catalog/a.yaml:4:12 invalid-value", "catalog/a.yaml:5:11 unknown-name",
		"catalog/a.yaml:7:8 unknown-key", "catalog/c.YML:2:13 unknown-name", "catalog/d.yaml:1:8 duplicate",
		"catalog/deep/b.json:2:3 duplicate", "catalog/deep/b.json:2:20 invalid-value",
	}
	if !slices.Equal(places(findings), want) || !strings.Contains(describe(findings), `"gone" is defined twice, here and at catalog/a.yaml:2:3`) {
		t.Errorf("got\n%s", describe(findings))
	}
}

func TestABrokenFileDoesNotMakeItsCodesSeemMissing(t *testing.T) {
	_, findings := catalog.Load(testproject.New(t, testproject.Files{
		"catalog/a.yaml": "errors:\n  gone: {title: Gone\n",
		"catalog/b.yaml": "tools:\n  t: {errors: [gone], scopes: []}\n",
	}))
	if want := []string{"catalog/a.yaml:3:1 syntax", "catalog/b.yaml:2:23 unknown-key"}; !slices.Equal(places(findings), want) {
		t.Errorf("got\n%s", describe(findings))
	}
}

func TestAFolderWithNoCatalogSaysHowToStart(t *testing.T) {
	if _, findings := catalog.Load(t.TempDir()); !findings.Fails(false) || !strings.Contains(describe(findings), "docsite init") {
		t.Errorf("got\n%s", describe(findings))
	}
}

func TestCredentialsStopTheLoadAndAreNeverRepeated(t *testing.T) {
	token := testproject.Generated(7, 32)
	signed := `"https://files.example.com/a?X-Amz-Signature=` + token + `"`
	for _, yaml := range []string{
		"errors: {a: {message: Bearer " + token + " has expired}}",
		"errors: {a: {meaning: " + signed + ", status: 42}}",
		"errors: {a: {retry: ghp_" + token + "}}",
		"errors: {a: {see: ghp_" + token + "}}",
		"errors: {a: {aliases: ghp_" + token + "}}",
		"errors: {ghp_" + token + ": {lane: protocol}}",
		"errors: {a: {headers: {X-Api-Key: " + token + "}}}",
		"errors: {a: {headers: {Set-Cookie: sid=" + token + "}}}",
		"errors: {a: {fields: {accessToken: {example: " + token + "}}}}",
		"errors: {a: {fields: {f: {examples: [{auth: {password: " + token + "}}]}}}}",
		"errors: {a: {fields: {f: {properties: {apiKey: {items: {default: " + token + "}}}}}}}",
		"errors: {a: {fields: {f: {properties: {ghp_" + token + ": {}}}}}}",
		"errors: {a: {fields: {f: {description: " + signed + "}}}}",
		"{errors: {a: }, tools: {t: {errors: {a: " + signed + "}}}}",
		"envelope: {body: {error: $code, help: [" + signed + "]}}",
		"envelope: {values: {next_action: {fetch: " + signed + "}}}",
		"site: {links: {Report: " + signed + "}}",
	} {
		_, findings := loadText(yaml)
		var out strings.Builder
		_ = diag.WriteText(&out, findings, func(string) string { return yaml })
		if !strings.Contains(out.String(), "[credential]") || strings.Contains(out.String()+fmt.Sprint(findings), token[:8]) {
			t.Errorf("%s gave\n%s%v", yaml, out.String(), findings)
		}
		if _, findings := loadText(strings.ReplaceAll(yaml, token, "YOUR_TOKEN_GOES_HERE")); strings.Contains(describe(findings), "[credential]") {
			t.Errorf("a placeholder was refused in %s", yaml)
		}
	}
}
