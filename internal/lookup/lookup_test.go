package lookup_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"docsite/internal/lookup"
	"docsite/internal/testproject"
)

const shop = `
envelope:
  body: {ok: false, error: {code: $code, message: $message}}
  mcp: {text: "[$code] $message"}
errors:
  Out of stock: {status: 409, slug: sold-out, group: Orders}
  forbidden: {status: 403, common: true}
  not_found: {status: 404, aliases: [missing], title: No such thing, message: "No order has the id {id}."}
  not_found_yet: {deprecated: true, message: "Unlike not_found, it is on its way."}
  token_expired: {lane: http, status: 401, headers: {WWW-Authenticate: 'Bearer error="invalid_token"'}}
  unknown_tool: {lane: protocol, rpc_code: -32602}
  vault_sealed: {internal: true, aliases: [vault_shut], title: Vault, message: The vault is sealed., group: Vault}
tools:
  order_get:
    description: Reads an order.
    errors: {not_found: {status: 410, message: The order is gone.}, vault_sealed: {message: The vault is shut.}}
`

func index(t *testing.T, yaml string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	guide := lookup.Guide{Address: "start/", Title: "Start", Sections: func() []lookup.Section {
		return []lookup.Section{{Anchor: "keys", Heading: "Keys", Text: "Ask for a key."}}
	}}
	prose := lookup.Prose{Guides: []lookup.Guide{guide}, Advice: func() string { return "Stop." }, Summary: strings.TrimSpace}
	for _, file := range lookup.Files(testproject.Catalog(t, yaml), prose) {
		files[strings.TrimPrefix(file.Path, lookup.Folder)] = file.Render()
	}
	return files
}

func member(t *testing.T, file []byte, name string) string {
	t.Helper()
	var members map[string]json.RawMessage
	if err := json.Unmarshal(file, &members); err != nil {
		t.Fatal(err)
	}
	return string(members[name])
}

func TestFiles(t *testing.T) {
	files := index(t, shop)
	for _, c := range []struct{ file, member, want string }{
		{"index.json", "names", `["forbidden","not_found","not_found_yet","Out of stock","token_expired","unknown_tool","order_get","Start"]`},
		{"index.json", "ends", `[6,7,7]`},
		{"index.json", "addresses", `{"3":"errors/sold-out/","7":"start/"}`},
		{"index.json", "statuses", `[[403],[404,410],null,[409],[401],null]`},
		{"index.json", "aliases", `[["missing",1]]`},
		{"index.json", "signals", `[["invalid_token",4],["-32602",5]]`},
		{"index.json", "quoted", `[1]`},
		{"index.json", "texts", `[["[","] "]]`},
		{"index.json", "places", `{"slot":"code","path":["error","code"],"beside":["message"],"fields":[["error","data","*"]]}`},
		{"titles.json", "data", `["","No such thing","","","","","Reads an order."]`},
		{"sentences.json", "data", `{"steps":[1,0,1],"texts":["No order has the id {id}.","The order is gone.",`},
		{"guides.json", "data", `{"steps":[7],"texts":["Ask for a key."],"anchors":["keys"],"headings":["Keys"]}`},
		{"facets.json", "data", `{"name":"group","options":[{"value":"Orders","codes":[3]}]}`},
		{"senders.json", "data", `"tool":{"common":[0],"listed":[[1]]}`},
		{"remarks.json", "data", `{"deprecated":[2],"gists":{"2":"Unlike not_found, it is on its way."}}`},
	} {
		if got := member(t, files[c.file], c.member); !strings.Contains(got, c.want) {
			t.Errorf("%s of %s is\n%s, which lacks\n%s", c.member, c.file, got, c.want)
		}
	}
}

func TestInternalCodesAreInNoFile(t *testing.T) {
	for name, file := range index(t, shop) {
		if bytes.Contains(bytes.ToLower(file), []byte("vault")) {
			t.Errorf("%s tells of an internal code: %s", name, file)
		}
	}
}

func TestStampsFollowContent(t *testing.T) {
	before, after := index(t, shop), index(t, strings.Replace(shop, "is gone", "has left", 1))
	if !maps.EqualFunc(before, index(t, shop), bytes.Equal) {
		t.Error("the same catalog gave other bytes")
	}
	for name, changes := range map[string]bool{"sentences.json": true, "titles.json": false} {
		stamp := member(t, after[name], "stamp")
		if (stamp != member(t, before[name], "stamp")) != changes || !bytes.Contains(after["index.json"], []byte(stamp)) {
			t.Errorf("%s has the stamp %s, and the entry has %s", name, stamp, member(t, after["index.json"], "stamps"))
		}
	}
}
