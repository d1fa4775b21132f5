package main

import (
	"encoding/json"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"docsite/internal/diag"
	"docsite/internal/rulebook"
	"docsite/internal/testproject"
)

var alternatives = regexp.MustCompile(`(?s)«(.*?)¦(.*?)»`)

// variants writes the two projects that a text describes: «a¦b» is a in the first and b in the
// second. The text is a catalog file, followed by any other files as in a txtar archive.
func variants(t *testing.T, text string) (first, second string) {
	project := func(choice string) string {
		archive := txtar.Parse([]byte(alternatives.ReplaceAllString(text, choice)))
		files := testproject.Files{"catalog/catalog.yaml": string(archive.Comment)}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		return testproject.New(t, files)
	}
	return project("$1"), project("$2")
}

// findingsOf runs the real program, and holds its exit status to its findings.
func findingsOf(t *testing.T, args ...string) []diag.Record {
	t.Helper()
	command := exec.Command("docsite", append(args, "--format", "json")...)
	var stderr strings.Builder
	command.Stderr = &stderr
	out, failure := command.Output()
	var result struct{ Findings []diag.Record }
	if err := json.Unmarshal(out, &result); err != nil {
		t.Fatalf("%v: %s%s", err, out, &stderr)
	}
	if hasError := slices.ContainsFunc(result.Findings, func(f diag.Record) bool { return f.Severity == diag.Error }); hasError != (failure != nil) {
		t.Errorf("the exit is %v, with the findings %s", failure, out)
	}
	return result.Findings
}

const (
	pair      = "errors: {a: {}, b: {}}\n"
	withTool  = "tools: {brand_update: {errors: []}}\n"
	page      = "\n-- content/guide.md --\n"
	proseBase = withTool + `errors:
  revision_mismatch: {aliases: [stale_revision], fields: {currentRevision: {type: integer}, revision_mismatches: {optional: true}}}
  not_found: {aliases: [gone]}
  forbidden: {}
  error_1001: {}` + page
)

func jsonBlock(text string) string { return proseBase + "```json\n" + text + "\n```\n" }

// checkCases holds, for each rule, texts whose first variant breaks it and whose second does not.
var checkCases = map[string][]string{
	"parity-gap": {
		pair + "tools: {t: {rest: op, errors: [a, b]}}\noperations: {op: {errors: [a«¦, b»]}}",
		pair + "tools: {t: {rest: op, errors: [a]«¦, gaps: {b: No headers.}»}}\noperations: {op: {errors: [a, b]}}",
		"errors: {a: {common: mcp«¦, only: {mcp: Only tools.}»}}\ntools: {t: {rest: op}}\noperations: {op: {}}",
	},
	"needless-reason": {
		pair + "tools: {t: {rest: op, errors: [a«, b¦»], gaps: {b: Why.}}}\noperations: {op: {errors: [a, b]}}",
		pair + "tools: {t: {rest: op, gaps: {b: Why.}}}\noperations: {op: {errors: [«¦b»]}}",
		pair + "tools: {t: {«¦rest: op, »errors: [b], gaps: {b: Why.}}}\noperations: {op: {}}",
		"errors: {a: {only: {rest: Why.}}}\ntools: {t: {errors: [«a¦»]}}",
	},
	"reserved-rpc-code": {
		"errors: {busy: {lane: protocol, rpc_code: «-32050¦1001»}}",
		"service: {mcp_revision: «2026-07-28¦2025-11-25»}\nerrors: {busy: {lane: protocol, rpc_code: -32002}}",
		"service: {mcp_revision: 2025-06-18}\nerrors: {busy: {lane: protocol, rpc_code: «-32100¦-32099»}}",
		"errors: {«insufficient_credits¦server_fault»: {lane: protocol, rpc_code: -32603}}",
		"errors: {a: {lane: protocol, rpc_code: -32603, status: «429¦500»}}",
		"errors: {«card_declined¦invalid_card_number»: {lane: protocol, rpc_code: -32602}}",
	},
	"challenge": {
		`errors: {a: {lane: http, status: 401«¦, headers: {www-authenticate: Bearer realm="x"}»}}`,
		`errors: {a: {lane: http, status: 401, headers: {WWW-Authenticate: «Bearer¦Negotiate»}}}`,
		`errors: {a: {lane: http, status: 401, headers: {WWW-Authenticate: «¦Bearer »error="invalid_token"}}}`,
		`errors: {a: {lane: http, status: 401, headers: {WWW-Authenticate: Bearer error="«insufficient_scope¦invalid_token»"}}}`,
		withTool + "errors: {«insufficient_scope¦bad_origin»: {lane: http, status: 403}}",
		withTool + `errors: {insufficient_scope: {lane: http, status: 403, headers: {WWW-Authenticate: 'Bearer error="insufficient_scope"«¦, scope="a"»'}}}`,
		"service: {mcp_revision: «2025-11-25¦2025-06-18»}\nerrors: {insufficient_scope: {lane: http, status: 403}}",
		"service: {mcp_revision: «2025-06-18¦2025-11-25»}\n" + `errors: {a: {lane: http, status: 401, headers: {WWW-Authenticate: Bearer realm="x"}}}`,
	},
	"scope-lane": {
		withTool + "errors: {missing_scope: {«¦lane: http»}}",
		withTool + "errors: {forbidden: {meaning: «The token lacks this tool's scope.¦The brand is out of scope for this plan.»}}",
		withTool + "errors: {a: {status: 403, meaning: The call needs «the write scope¦a file outside the scope of the project».}}",
		withTool + "errors: {«scope_required¦invalid_scope»: {}}",
		"«" + withTool + "¦»errors: {InsufficientScope: {status: 403}}",
	},
	"arguments-lane": {
		"errors: {«invalid_arguments¦unknown_tool»: {lane: protocol, rpc_code: -32602}}",
		"service: {mcp_revision: «2025-11-25¦2025-06-18»}\nerrors: {a: {lane: protocol, rpc_code: -32602, title: Invalid tool arguments}}",
	},
	"tool-name": {
		"tools: {«get user¦get_user.v2»: {}}",
		"service: {mcp_revision: «2025-11-25¦2025-06-18»}\ntools: {a/b: {}}",
	},
	"meta-key": {
		"service: {meta_key: «com.example/a/b¦com.example/errors»}",
		"service: {meta_key: «dev.mcp/errors¦com.example.mcp/errors»}",
		"service: {meta_key: mcp.dev/errors, mcp_revision: «2025-06-18¦2025-11-25»}",
		"service: {meta_key: baggage, mcp_revision: «2026-07-28¦2025-11-25»}",
	},
	"no-reporter": {withTool + "errors: {a: {lane: async«¦, reported_by: brand_update»}}"},
	"retry-state": {
		"errors: {a: {state: [rejected, unknown], retry: «after_wait¦unsafe»}}",
		"errors: {a: {state: «rejected¦accepted», retry: unsafe}}",
	},
	"wait-on-400": {"errors: {a: {status: «400¦429», retry: after_wait}}"},
	"example-schema": {
		"errors: {a: {fields: {n: {type: integer, example: «seven¦12345678901234567890»}}}}",
		"envelope: {fields: {id: {pattern: ^req_, example: «abc¦<id>»}}}",
		"errors: {a: {fields: {n: {enum: [x, y], examples: [x, «z¦y»]}}}}",
		"errors: {a: {fields: {n: {type: array, items: {properties: {p: {maximum: 3, example: «4¦3»}}}}}}}",
		"errors: {a: {fields: {n: {required: [in], properties: {in: {«¦only: rest»}}, additionalProperties: false, example: {«¦in: query»}}}}}",
	},
	"internal-detail": {
		"errors: {a: {message: 'Failed at «save (/app/brand.js:3:9)¦12:30:45»'}}",
		"errors: {a: {fields: {p: {example: [{at: «/var/www/html/index.php¦/home/address/street»}]}}}}",
		pair + "operations: {op: {errors: {a: {message: Cannot open «/etc/acme/db.yml¦https://example.com/etc/acme/db.yml»}}}}",
	},
	"no-meaning":   {"errors: {a: {«¦meaning: It broke.»}}", "errors: {a: {«¦internal: true»}}"},
	"no-action":    {"errors: {a: {«¦action: Try later.»}}"},
	"unsent-code":  {pair + "tools: {t: {errors: [a«¦, b»]}}", pair + "tools: {t: {«errors: [a]¦»}}", "errors: {a: {}, b: {«¦lane: http»}}\ntools: {t: {errors: [a]}}"},
	"no-successor": {"errors: {a: {deprecated: true«¦, replaced_by: b»}, b: {}}"},
	"naming-style": {
		"errors: {not_found: {}, too_big: {}, gone: {}, «rateLimited¦auth.rate_limited»: {}, 404: {}}",
		"errors: {NOT_FOUND: {}, TOO_BIG: {}, GONE: {}, invalid_token: {«¦lane: http»}}",
		"errors: {a_b: {}, c_d: {}, «e_f¦eF»: {}, gH: {}}",
	},
	"near-miss": {
		proseBase + "Handle `«revision_mismach¦revision_mismatch»`.",
		proseBase + "Call `«brand_updte¦brandUpdate»`.",
		proseBase + "Read `«revision_mismatchs¦revision_mismatches»`.",
		"errors: {revision_mismatch: {}, a: {action: 'As for `«revison_mismatch¦base_revision»`.'}}",
		"errors: {revision_mismatch: {}}\n-- content/errors/«revision_mismach¦revision_mismatch».md --\nText.",
		"tools: {brand_update: {}}\n-- content/tools/«brand_updte¦brand-advice».md --\nText.",
		proseBase + "«¦---\ndraft: true\n---\n»`revision_mismach`",
	},
	"former-code": {
		proseBase + "Handle `stale_revision`«¦, now `revision_mismatch`».",
		proseBase + "It is `«stale_revision¦gone»`.",
		"errors: {revision_mismatch: {aliases: [stale_revision]«}, b: {¦, »meaning: 'Once `stale_revision`.'}}",
	},
	"stale-example": {
		proseBase + "```console\n$ curl -i $API/a\nHTTP/2 404\n\n" + `{"error": "«no_such_brand¦not_found»", "message": "No."}` + "\n```",
		proseBase + "```http\nGET /a HTTP/1.1\n\nHTTP/1.1 404 Not Found\n\n" + `{"error": "«no_such_brand¦not_found»", "message": "No."}` + "\n```",
		jsonBlock(`{"error": "«quota_spent¦forbidden»", "message": "No."}`),
		jsonBlock(`{"error": "quota_spent"«, "message": "No."¦»}`),
		jsonBlock(`{"error": "«quota_spent¦error_code»", "message": "No."}`),
		jsonBlock(`{"error": "«stale_revision¦revision_mismatch»", "message": "No.", "currentRevision": 7}`),
		jsonBlock(`{"error": "revision_mismatch", "message": "No."«¦, "currentRevision": 7»}`),
		jsonBlock(`{"error": "revision_mismatch", "message": "No.", "currentRevision": «"7"¦7»}`),
		jsonBlock(`{"isError": true, "content": [], "structuredContent": {"error": "forbidden", "message": "No."«, "scope": "a"¦»}}`),
	},
	"rule-setting": {
		"rules: {«no-meanin¦no-meaning»: off}",
		"rules: {unknown-key: «warning¦error»}",
		"waivers: [{rule: «duplicate¦code-removed», reason: Why.}]",
	},
	"unused-waiver": {"errors: {a: {«action: Wait.¦»}}\nwaivers: [{rule: no-action, code: a, reason: Why.}]"},

	"unknown-key":      {"errors: {a: {«staus¦status»: 404}}"},
	"invalid-value":    {"errors: {a: {status: «42¦422»}}"},
	"duplicate":        {"errors: {a: {}, «a¦b»: {}}"},
	"unknown-name":     {pair + "tools: {t: {errors: [«c¦a»]}}"},
	"unknown-scope":    {"scopes: {read: Read.}\ntools: {t: {scope: «reed¦read»}}"},
	"credential":       {"errors: {a: {message: 'See https://example.com/a?sig=«9fK2mQ7xLp0aZ4bR¦<signature>»'}}"},
	"envelope":         {"envelope: {body: {code: «$number¦$code»}}\n" + pair},
	"near-placeholder": {"envelope: {body: {code: $code, text: «$mesage¦$message»}}"},
	"no-rpc-code":      {"errors: {a: {lane: protocol«¦, rpc_code: -32601»}}"},
	"slug-case":        {"errors: {TIMEOUT: {}, Timeout: {«¦slug: timeout-2»}}"},
	"newer-format":     {"format: «2¦1»"},
	"syntax":           {"errors: {a: {}«¦}»"},
	"encoding":         {"service: {name: Caf«\x00¦é»}"},
	"limit":            {"x-deep: «" + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "¦[]»"},

	"front-matter":   {pair + page + "---\ndraft: «perhaps¦false»\n---\n"},
	"directive":      {pair + page + `::envelope{code="«c¦a»"}`, pair + page + `::codes{«colour="red"¦lane="result"»}`},
	"near-directive": {pair + page + `::«envelop¦envelope»{code="a"}`},
	"unsafe-link":    {pair + page + "[Go](«javascript:go()¦https://acme.example/»)"},
	"address-taken":  {pair + page + "-- content/«guide¦other»/index.md --\n", pair + "-- static/«errors¦other».json --\n"},
	"dead-link": {
		pair + page + "[A](/errors/«c¦a»/)", pair + page + "[A](«gone¦guide».md)", pair + page + "![A](a.png)\n-- content/«b¦a».png --\n",
		"errors: {a: {meaning: '[A](/«gone¦errors»/)'}}",
		pair + "«¦waivers: [{rule: dead-link, address: /guide/, reason: Served by the proxy.}]»" + page + "[A](/app/)",
	},
	"dead-anchor":   {pair + page + "## Steps\n[A](#«stops¦steps»)"},
	"alias-taken":   {pair + page + "---\naliases: [/«errors¦old»/]\n---\n"},
	"alias-address": {pair + page + "---\naliases: [«https://acme.example¦»/old/]\n---\n"},
	"theme":         {pair + "-- static/theme/custom.ts --\nconsole.log(«¦)»"},
	"theme-warning": {pair + "-- static/theme/custom.css --\nh1 { «colr¦color»: red }"},
}

// inStories lists the rules whose cases need more than files' text. A story has them.
var inStories = []string{"not-baseline", "no-catalog", "unreadable", "symlink", "file-name"}

func TestEachRuleFailsAndPasses(t *testing.T) {
	for _, rule := range rulebook.OfCheck() {
		if checkCases[rule.ID] == nil && !slices.Contains(inStories, rule.ID) {
			t.Errorf("%s has no case", rule.ID)
		}
	}
	for id, texts := range checkCases {
		for _, text := range texts {
			t.Run(id, func(t *testing.T) {
				t.Parallel()
				failing, passing := variants(t, text)
				isRule := func(f diag.Record) bool { return f.Rule == id }
				if got := findingsOf(t, "-C", failing, "check"); !slices.ContainsFunc(got, isRule) {
					t.Errorf("the first variant of\n%s\ngives only %v", text, got)
				}
				got := findingsOf(t, "-C", passing, "check")
				if slices.ContainsFunc(got, func(f diag.Record) bool { return isRule(f) || f.Severity == diag.Error }) {
					t.Errorf("the second variant of\n%s\ngives %v", text, got)
				}
			})
		}
	}
}

func TestReferenceSitesPassStrictCheck(t *testing.T) {
	for _, dir := range []string{testproject.Repo(), testproject.Repo("examples", "media")} {
		if out, err := exec.Command("docsite", "-C", dir, "check", "--strict").CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", dir, err, out)
		}
	}
}
