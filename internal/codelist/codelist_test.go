package codelist

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"docsite/internal/source"
	"docsite/internal/testproject"
)

// read returns the rows on one line, or the findings that stopped the list.
func read(t *testing.T, name, text string, options Options) string {
	t.Helper()
	dir := testproject.New(t, testproject.Files{name: text})
	list, findings := Read(source.File{Name: name, Path: filepath.Join(dir, name)}, options)
	if list == nil {
		return fmt.Sprintf("%s: %s; %s", findings[0].Pos, findings[0].Message, findings[0].Fix)
	}
	var rows []string
	for _, row := range list.Rows {
		line := strings.Join(row.Codes, "+")
		for _, key := range slices.Sorted(maps.Keys(row.Values)) {
			line += " " + key + "=" + row.Values[key]
		}
		rows = append(rows, line)
	}
	return strings.Join(rows, " | ")
}

func TestSavedFormsReadLikeACleanFile(t *testing.T) {
	const clean = "code,status,message\n007,404,No café\nE2,409,Taken\n"
	const want = "007 message=No café status=404 | E2 message=Taken status=409"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean.csv":      clean,
		"semicolons.csv": "\ufeffsep=;\r\n" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(clean),
		"unicode.txt":    utf16,
		"old-mac.csv":    strings.ReplaceAll(clean, "\n", "\r"),
		"titled.csv":     "Error codes,,\nExported 2026-01-02, by us,\n,,\n,Error Code , HTTP Status,Message,\n\n,=\"007\",404,No café\u00a0,\n,,,\n,E2,409, \"Taken\",\n",
		"pages.tsv":      "code\tstatus\tmessage\n007\t404\tNo café\nMore codes\ncode\tstatus\tmessage\nE2\t409\tTaken",
		"pasted.csv":     "```\ncode,status,message\n007,404,No café\nE2,409,Taken\n```\n",
		"summed.csv":     clean + "Total,813,\n",
		"bare.csv":       "007,404,No café\nE2,409,Taken\n",
		"german.csv":     "Nr.;Fehlercode;HTTP-Status;Meldung\n1;007;404;No café\n2;E2;409;Taken\n",
		"page.md":        "# Errors\n\n| Name | Type |\n|-|-|\n| id | string |\n\n| Code | HTTP | Default message |\n|-|-|-|\n| [`007`](#x) | 404 | No caf&eacute; |\n| <a id=e></a>**E2** | 409 | Taken |\n",
		"array.json":     `{"version": 1, "data": {"errors": [{"code": "007", "http": {"status": 404}, "message": {"en": "No café"}}, {"code": "E2", "http": {"status": 409}, "message": "Taken"}]}}`,
		"lines.jsonl":    `{"code": "007", "status": 404, "message": "No café"}` + "\n" + `{"code": "E2", "status": 409, "message": "Taken"}`,
		"rows.json":      `[["code", "status", "message"], ["007", 404, "No café"], ["E2", 409, "Taken"]]`,
		"map.yaml":       "meta: {name: API}\n007: {code: 404, message: No café}\nE2: {code: 409, message: Taken}\n",
		"tuples.yaml":    "007: [404, No café]\nE2: [409, Taken]\n",
		"by-status.yaml": "404: {007: No café}\n409: {E2: Taken}\n",
	} {
		if got := read(t, name, text, Options{}); got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
	legacy, _ := charmap.Windows1252.NewEncoder().String(clean)
	if got := read(t, "legacy.csv", legacy, Options{Encoding: charmap.Windows1252}); got != want {
		t.Errorf("with its encoding: %s", got)
	}
	if got := read(t, "legacy.csv", legacy, Options{}); !strings.HasPrefix(got, "legacy.csv:2:") || !strings.Contains(got, "--encoding") {
		t.Errorf("without its encoding: %s", got)
	}
}

func TestShapesOfList(t *testing.T) {
	for _, c := range [][3]string{
		{"a.json", `["a_b", "c"]`, "a_b | c"},
		{"a.csv", "Our error codes\ncode\nerror\ntimeout\n", "error | timeout"},
		{"a.txt", "not_found\nrate_limited\n", "not_found | rate_limited"},
		{"a.json", `{"KEY": "error", "ERROR_CODES": {"GONE": 600, "LATE": 650}}`, "600 title=GONE | 650 title=LATE"},
		{"a.json", `{"gone": 410, "late": 408}`, "gone status=410 | late status=408"},
		{"a.json", `{"404": "Not here", "409": "Not now"}`, "404 message=Not here status=404 | 409 message=Not now status=409"},
		{"a.json", `[{"errno": 1, "key": "GONE", "en": "It is gone"}]`, "1 message=It is gone title=GONE"},
		{"a.yaml", "auth: {expired: Too old., wrong: Not it.}\nfiles: {large: Too big.}\n",
			"expired group=auth message=Too old. | wrong group=auth message=Not it. | large group=files message=Too big."},
		{"a.yaml", "groups:\n- {name: Auth, description: In., errors: [{code: a}]}\n- {name: Files, errors: [{code: b}]}\n", "a group=Auth | b group=Files"},
		{"a.yaml", "Auth: [a, b]\nFiles: [c]\n", "a group=Auth | b group=Auth | c group=Files"},
		{"a.yaml", "a: {message: A.}\nb:\nc: {}\nmessage: {status: 400}\n", "a message=A. | b | c | message status=400"},
		{"a.yaml", "NotFound: {code: 1001}\nTaken: {code: 1002}\n", "1001 title=NotFound | 1002 title=Taken"},
		{"a.yaml", "NotFound: not_found\n", "not_found title=NotFound"},
		{"a.yaml", "E1: {en: It broke, fr: Cassé}\n", "E1 message=It broke"},
		{"a.yaml", "info: {message: Said.}\nb: {message: Too.}\n", "info message=Said. | b message=Too."},
		{"a.yaml", "one: {errors: {a: {status: 400}}}\ntwo: {errors: [{id: B-1}]}\n", "a group=one status=400 | B-1 group=two"},
		{"a.md", "| Code |\n|-|\n| `a`, `b` |\n| c |\n| d |\n", "a+b | c | d"},
		{"a.csv", "id,name,code\n1,gone,410\n2,late,408\n", "gone status=410 | late status=408"},
		{"a.csv", "code,status\n401,400\n402,400\n", "401 status=400 | 402 status=400"},
		{"a.csv", "type,code,subcode\nx,a,a1\nx,a,a2\nx,b,b1\n", "a1 | a2 | b1"},
		{"a.csv", "code,description\na,Wait {seconds}\nb,No %s here\n", "a message=Wait {seconds} | b message=No %s here"},
		{"a.csv", "code,message\na,The \"id\" is wrong\n", `a message=The "id" is wrong`},
		{"a.csv", "method,kind,errors\nsend,user,A B\nping,user,\n", "A+B operation=send |  operation=ping"},
		{"a.yaml", "- {tool: send, errors: [A, B]}\n", "A+B tool=send"},
		{"a.md", "## Auth\n| Code | Meaning |\n|-|-|\n| a_b_ | See `x` \\| y |\n## Files\n| Code | Meaning |\n|-|-|\n| c | - |\n", "a_b_ group=Auth meaning=See `x` | y | c group=Files"},
		{"a.md", "|Code|Meaning|\n|-|-|\n|200|x|\n|404|x|\n\n|Code|Cause|\n|-|-|\n|gone|y|\n", "gone meaning=y"},
		{"a.md", "## Auth\n|Code|\n|-|\n|a|\n## Files\n|Error|\n|-|\n|~~`b`~~|\n", "a group=Auth | b deprecated=true group=Files"},
		{"a.yaml", "not_found: Not found\ntoo_late: Too late\ngone: Gone\n", "not_found message=Not found | too_late message=Too late | gone message=Gone"},
		{"a.csv", "group,code\nAuth,a\n,b\nFiles,c\n", "a group=Auth | b group=Auth | c group=Files"},
		{"a.csv", "group,code\nAuth,a\nAuth,b\n,c\n", "a group=Auth | b group=Auth | c"},
		{"a.csv", "code,group\na,Auth\nb,\n", "a group=Auth | b"},
		{"a.yaml", "[{group: Auth, code: a}, {code: b}]", "a group=Auth | b"},
		{"a.md", "|Code|\n|-|\n|`a` (deprecated)|\n|`b`<br>`c`|\n|d / e|\n|f[^1]|\n|g[0]|\n|h/i|\n|j|\n|k|\n|no such, thing|\n",
			"a deprecated=true | b+c | d+e | f | g[0] | h/i | j | k | no such, thing"},
		{"a.csv", "code,status\nGeneral,\n1000,500\nPayments,\n2000,402\n", "1000 status=500 | 2000 status=402"},
		{"a.md", "|Code|HTTP|\n|-|-|\n|**Billing**||\n|no_card|402|\n|timeout||\n", "no_card status=402 | timeout"},
		{"a.csv", "code,status\nNotFound,404\nThrottled,\n", "NotFound status=404 | Throttled"},
		{"a.md", "|Code|\n|-|\n|`\"a\"`|\n|\"b\"|\n|`c`*|\n|`d` ⚠️|\n|`e` or `f`|\n|`g.*`|\n", "a | b | c | d | e+f | g.*"},
		{"a.csv", "code\na (b)\nc (deprecated)\nd\ne\nf\n", "a (b) | c deprecated=true | d | e | f"},
		{"a.md", "| Status code | Meaning |\n|-|-|\n| 404 | x |\n\n| Error | Meaning |\n|-|-|\n| gone | y |\n", "gone meaning=y"},
	} {
		if got := read(t, c[0], c[1], Options{}); got != c[2] {
			t.Errorf("%s\ngives %s\nwant  %s", c[1], got, c[2])
		}
	}
}

func TestStatuses(t *testing.T) {
	for cell, want := range map[string]string{"400 403": "[400 403]", "404 Not Found": "[404]", "HTTP 429": "[429]", "4.04E+02": "[404]",
		"４０９": "[409]", "-503": "[]", "4XX": "[]", "4e2": "[]", "The limit is 500": "[]", "Errors 300 to 399": "[]", "500 - 599": "[]"} {
		if got := fmt.Sprint(Statuses(cell)); got != want {
			t.Errorf("%s gives %s, want %s", cell, got, want)
		}
	}
}

func TestFlagsNameColumns(t *testing.T) {
	got := read(t, "a.csv", "Kennung,code,Hinweis\nK1,x,Text\n", Options{Columns: map[string]string{Code: "kennung", Meaning: "3"}})
	if got != "K1 meaning=Text" {
		t.Error(got)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"a.csv", "", "there is no table or list"},
		{"a.md", "- `a`: Gone.\n", "bullets, headings and HTML tables are not read"},
		{"a.csv", "code,message\n", "there is no table or list"},
		{"a.csv", "code,message\na,\"Open\nb,Fine\n", "a.csv:2: a quote in this row is not closed"},
		{"a.csv", "code,message\na,One, two\n", "a.csv:2: this row has 3 cells"},
		{"a.csv", "code,code\na,x\nb,y\n", "choose with --code 1 or --code 2"},
		{"a.csv", "Kennung,Hinweis\nK1,Text\n", "name the column with --code"},
		{"a.md", "# Errors\n| Code |\n| gone |\n", "a.md:2:1: these lines are no Markdown table"},
		{"a.csv", "code" + strings.Repeat(",x", MaxColumns) + "\na\n", "more than 1000 columns"},
		{"a.md", strings.Repeat("|", 5000) + strings.Repeat("\nx", 5000), "more than 5000000 cells"},
		{"a.xlsx", "PK\x03\x04", "save the sheet as CSV"},
		{"a.json", `{"tools": [{"name": "a", "inputSchema": {}}]}`, "docsite import mcp"},
		{"a.yaml", "openapi: 3.1.0\n", "docsite import openapi"},
		{"a.json", strings.Repeat("[", 100_000), "nest more than 200 levels"},
		{"a.md", strings.Repeat(">", 100_000), "marks of lists and quotes"},
		{"a.csv", strings.Repeat(",", MaxCells+1), "more than 5000000 cells"},
	} {
		if got := read(t, c[0], c[1], Options{}); !strings.Contains(got, c[2]) {
			t.Errorf("%.50q gives %.200s", c[1], got)
		}
	}
}
