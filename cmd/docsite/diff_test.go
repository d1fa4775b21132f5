package main

import (
	"slices"
	"strings"
	"testing"

	"docsite/internal/diff"
)

func oneCode(keys string) string    { return "errors: {a: {" + keys + "}}" }
func oneField(schema string) string { return oneCode("fields: {f: {" + schema + "}}") }

// moved is a page that gets another name, and the _redirects that comes with that.
func moved(from, to, redirects string) string {
	return "-- content/«" + from + "¦" + to + "».md --\n-- static/_redirects --\n«¦" + redirects + "»"
}

// diffCases holds changes, as variants describes them, under the exact rules that they report.
var diffCases = map[string][]string{
	"": {
		"errors: {«a: {status: [404, 409], see: [b, c]}, b: {}, c: {}¦c: {}, b: {}, a: {see: [c, b], status: [409, 404]}»}",
		"errors: {a: {}«, b: {}}¦}\n-- catalog/more.json --\n{\"errors\": {\"b\": {}}}»",
		oneCode("«status: 404, state: rejected¦status: [404], state: [rejected], lane: result, x-note: hi»"),
		oneCode("«meaning: It broke.¦meaning: \"It\\nbroke.\\n\"», headers: {«Retry-After¦retry-after»: 3}"),
		oneField("«type: [string, 'null'], enum: [x, y]¦enum: [y, x], type: ['null', string]»"),
		"envelope: {body: {«code: $code, text: $message¦text: $message, code: $code»}}\n" + pair,
		"«¦envelope: {body: {error: $code, message: $message, ...: $fields}, rest: {content_type: application/json}}\n»" + pair,
		"envelope: {rest: {content_type: application/json«¦; charset=UTF-8»}}\n" + pair,
		"envelope: {body: {code: $code, «f: $value, ¦»...: $fields}}\n" + oneField(""),
		"envelope: {body: {code: $code, «¦f: $value, »...: $fields}}\n" + oneField(""),
		"«errors: {a: {fields: {f: {}}}}¦envelope: {fields: {f: {}}}\nerrors: {a: {}}»",
		"envelope: {values: {retry: {never: «false¦no»}}}\n" + oneCode("retry: never"),
		pair + "tools: {t: {errors: «[a, b]¦{b: , a: }», scope: «[x, y]¦[y, x]»}}",
		"errors: {a: {«¦common: true»}}\ntools: {t: {«errors: [a]¦»}}",
		oneCode("status: 404") + "\noperations: {op: {errors: {a: {«¦status: 404»}}}}",
		"errors: {a: {}«, secret: {internal: true}¦»}",
		pair + "-- content/«old.md --¦new.md --\n---\naliases: [/old/]\n---»\n",
		pair + "-- content/«old.md¦old/index.md» --\n",
		pair + moved("café", "new", "/café /new/ 301"),
		pair + moved("old/a", "new/a", "/old/* /new/:splat 301"),
		pair + moved("old/a", "new/a", "/old/:page /new/:page\n/old /new"),
		pair + moved("old", "new", "/old/ /between/\n/between/ /new/#steps"),
		pair + moved("old", "new", "/old/ https://acme.example/old/ 302"),
		pair + moved("old", "new", "/old/ /manual.pdf"),
		"site: {base_url: https://acme.example/docs/}\n" + pair + moved("old", "new", "/docs/old/ /docs/new/"),
		oneCode("«¦slug: b»") + "\n-- static/_redirects --\n«¦/errors/a/ /errors/b/»",
		pair + "-- static/_redirects --\n«/was/ /nowhere/¦»\n/all/* /errors/:splat",
	},
	"code-removed":  {"errors: {a: {}«, b: {}¦»}\ntools: {t: {errors: [a«, b¦»]}}", oneCode("«¦internal: true»"), "errors: {«b: {aliases: [c]}¦»}"},
	"code-renamed":  {"errors: {«a: {}¦b: {aliases: [a]}»}\ntools: {t: {errors: [«a¦b»]}}"},
	"field-removed": {oneCode("fields: {«f: {}¦»}"), oneField("«¦only: rest»"), oneField("items: {properties: {p: {}«, q: {}¦»}}"), "envelope: {fields: {«id: {}¦»}}\n" + pair},
	"field-retyped": {
		oneField("type: «integer¦string»"), oneField("type: «string¦[string, 'null']»"), oneField("«type: string¦»"),
		oneField("type: array, items: {type: «integer¦string»}"), oneField("format: «date¦date-time»"), oneField("const: «1¦2»"),
		oneField("$ref: '#/$defs/n', $defs: {n: {properties: {next: {$ref: '#/$defs/n'}, v: {type: «integer¦string»}}}}"),
		oneField("«type: object, properties: {p: {}}¦type: string»"), oneField("type: «integer¦number»"),
		oneField("prefixItems: [{}, {type: «integer¦string»}]"), oneField("patternProperties: {^a: {type: «integer¦string»}}"),
	},
	"field-optional": {
		oneField("«¦optional: true»"), oneField("properties: {p: {}, q: {}}, required: [p«, q¦»]"), oneField("properties: {p: {}}«, required: [p]¦»"),
		oneField("oneOf: [{properties: {p: {}, q: {}}}«¦, {properties: {p: {}}}»]"),
	},
	"header-removed":      {oneCode("«headers: {Retry-After: 3}¦»")},
	"status-changed":      {oneCode("status: «404¦410»"), oneCode("status: [404«¦, 410»]"), oneCode("«status: 404¦»"), oneCode("status: 404") + "\noperations: {op: {errors: {a: {«¦status: 410»}}}}"},
	"lane-changed":        {oneCode("«¦lane: http»"), oneCode("lane: protocol, rpc_code: «1¦2»"), oneCode("lane: async, reported_by: «t¦u»") + "\ntools: {t: {}, u: {}}"},
	"retry-changed":       {oneCode("retry: «never¦after_wait»")},
	"state-changed":       {oneCode("state: [rejected«¦, unknown»]")},
	"next-action-changed": {oneCode("next_action: «poll¦wait»")},
	"envelope-changed": {
		"envelope: {body: {«error¦code»: $code}}\n" + pair, "envelope: {body: {ok: «false¦0», error: $code}}\n" + pair,
		"envelope: {rest: {content_type: application/«json¦problem+json»}}\n" + pair, "envelope: {mcp: {structured: «true¦false»}}\n" + pair,
		"envelope: {mcp: {text: '«$code: ¦»$message'}}\n" + pair, oneCode("«¦envelope: {body: {code: $code}}»"),
		"envelope: {body: {error: $code, again: $retry}, values: {retry: {never: «false¦no»}}}\nerrors: {a: {retry: never}, b: {retry: never}}",
		"envelope: {async: {«result¦outcome»: $body}}\n" + oneCode("lane: async"), "service: {meta_key: com.example/«errors¦codes»}",
		oneCode(`lane: http, headers: {WWW-Authenticate: Bearer error="«invalid_token¦expired»"}`),
		oneCode(`lane: http, headers: {WWW-Authenticate: «Bearer¦Basic» realm="a"}`),
		oneCode(`lane: http, headers: {WWW-Authenticate: 'Basic realm="a"«, Bearer¦»'}`),
		oneCode(`lane: http, headers: {WWW-Authenticate: Bearer« error="invalid_token"¦»}`),
		"envelope: {body: {code: $code, «¦f: $value, »details: $fields}}\n" + oneField(""),
		oneCode("fields: {f: {}}, envelope: {body: {code: $code, «¦f: $value, »details: $fields}}"),
		"service: {surfaces: [rest]}\nenvelope: {mcp: {structured: «true¦false»}}\n" + pair + "tools: {t: {errors: [a]}}\noperations: {op: {errors: [a]}}",
	},
	"envelope-changed wording-changed": {"envelope: {body: {code: $code, title: $title}}\n" + oneCode("«title: Gone¦»")},
	"field-added field-added":          {"envelope: {body: {code: $code, «¦id: $value, »details: $fields}«¦, fields: {id: {}}»}\n" + pair},
	"address-lost": {
		pair + moved("old", "new", ""),
		pair + moved("old", "new", "/old/ /nowhere/"),
		pair + moved("old", "new", "/old/ /new/ 404"),
		pair + moved("old", "new", "/* /404.html"),
		pair + moved("old", "new", "/old/ /round/\n/round/ /old/"),
		pair + moved("a", "b", "/* /moved/:splat"),
		pair + page + "---\ndraft: «false¦true»\n---\n",
		pair + page + "---\naliases: [«/old/¦»]\n---\n",
		pair + "-- static/_redirects --\n«/was/ /errors/¦»",
		pair + "-- static/_redirects --\n«/was/* /errors/:splat¦»",
		oneCode("«¦slug: b»"),
		"tools: {t: {«¦slug: u»}}",
	},
	"address-lost code-added":      {"errors: {Timeout: {}«¦, TIMEOUT: {}»}"},
	"address-lost code-renamed":    {"errors: {«a: {slug: own}¦b: {aliases: [a]}»}"},
	"address-lost wording-changed": {oneCode("aliases: [«b¦»]")},
	"endpoint-removed":             {"tools: {t: {}«, u: {}¦»}", "operations: {«op: {}¦»}"},
	"code-now-sent":                {pair + "tools: {t: {errors: [a«¦, b»]}}", oneCode("«¦common: true»") + "\ntools: {t: {}, u: {}}"},
	"code-added code-now-sent":     {"errors: {a: {}«¦, b: {}»}\ntools: {t: {errors: [a«¦, b»]}}"},
	"field-widened":                {oneField("enum: [x«¦, y»]"), oneField("«enum: [x]¦»")},
	"endpoint-changed":             {"tools: {t: {scope: [read«¦, write»]}}", "operations: {op: {method: «PUT¦PATCH»}}", "operations: {op: {path: '/«a¦b»/{id}'}}"},
	"code-added":                   {"errors: {a: {}«¦, b: {}»}", oneCode("«internal: true¦»")},
	"field-added":                  {oneCode("fields: {«¦f: {}»}"), oneCode("«¦headers: {Retry-After: 3}»"), "envelope: {body: {error: $code«¦, status: $status»}}\n" + pair},
	"field-narrowed":               {oneField("«optional: true¦»"), oneField("enum: [x«, y¦»]"), oneField("type: «[string, 'null']¦string»"), oneField("type: «number¦integer»")},
	"endpoint-added":               {pair + "tools: {t: {}«¦, u: {errors: [a]}»}"},
	"code-no-longer-sent":          {pair + "tools: {t: {errors: [a«, b¦»]}}", oneCode("«common: mcp¦»") + "\ntools: {t: {}, u: {}}"},
	"code-deprecated":              {"errors: {a: {«¦deprecated: '2', replaced_by: b»}, b: {}}", oneCode("since: v1«, deprecated: true¦»")},
	"value-stated": {
		oneCode("«¦status: 404»"), oneCode("«¦retry: never»"), oneCode("«¦state: unknown»"), oneField("«¦type: string»"),
		oneCode("status: [404, 410]") + "\noperations: {op: {errors: {a: {«¦status: 410»}}}}",
	},
	"wording-changed": {
		"site: {base_url: https://acme.example/«¦docs/»}\n" + pair,
		oneCode("title: «Gone¦Missing»"), oneField("example: «1¦2»"), pair + "tools: {t: {errors: {a: «Now.¦Then.»}}}",
		"envelope: {mcp: {text: '«¦Sorry. »$message'}}\n" + pair,
		"operations: {op: {path: '/a/{«id¦aId»}'}}",
		oneField("«¦only: rest»") + "\noperations: {op: {errors: [a]}}",
		"envelope: {fields: {id: {«¦only: rest»}}}\n" + pair + "operations: {op: {errors: [a]}}",
	},
	"spent-waiver":                {"waivers: [{rule: code-removed, code: b, reason: Never sent.}]"},
	"spent-waiver status-changed": {"waivers: [{rule: status-changed, code: a, reason: Agreed.}]\n" + oneCode("status: «404¦410»")},
	"unused-waiver":               {"waivers: [«¦{rule: code-removed, code: b, reason: Never sent.}, {rule: no-action, reason: Later.}»]"},
}

func TestEachChangeIsReportedOnce(t *testing.T) {
	for _, rule := range diff.Rules {
		if diffCases[rule.ID] == nil {
			t.Errorf("%s has no case", rule.ID)
		}
	}
	for want, texts := range diffCases {
		for _, text := range texts {
			t.Run(want, func(t *testing.T) {
				t.Parallel()
				before, after := variants(t, text)
				findings := findingsOf(t, "diff", before, after)
				var got []string
				for _, f := range findings {
					got = append(got, f.Rule)
				}
				if slices.Sort(got); strings.Join(got, " ") != want {
					t.Errorf("%s\ngives %v", text, findings)
				}
				if findings := findingsOf(t, "diff", before, before); len(findings) > 0 && !strings.Contains(want, "spent-waiver") {
					t.Errorf("%s\ndiffers from itself: %v", text, findings)
				}
			})
		}
	}
}
