package explain

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"docsite/internal/published"
	"docsite/internal/testproject"
)

// host serves a site under /docs/, and answers any other path with missing.
func host(t *testing.T, missing http.HandlerFunc) string {
	t.Helper()
	var file bytes.Buffer
	site := published.Site{Catalog: testproject.Catalog(t, "errors: {not_found: {see: gone}, gone: {}}"), BasePath: "/",
		Pages: []string{"", "errors/not_found/"}, Redirects: []published.Redirect{{From: "errors/missing/", To: "errors/not_found/"}}}
	if err := site.Write(&file); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/docs/errors.json" {
			_, _ = w.Write(file.Bytes())
		} else {
			missing(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, body)
	}
}

func TestAnyAddressOfASiteServes(t *testing.T) {
	for _, missing := range []http.HandlerFunc{http.NotFound, answering(http.StatusForbidden, ""), answering(http.StatusOK, "\n<!doctype html>")} {
		origin := host(t, missing)
		for _, path := range []string{"/docs", "/docs/", "/docs/errors.json", "/docs/llms.txt", "/docs/errors/not_found#fields",
			"/docs/errors/not_found/index.md", "/docs/errors/missing/?from=mail"} {
			r, findings, err := Open(t.Context(), "", origin+path)
			if r == nil {
				t.Fatalf("%s: %v %v", path, findings, err)
			}
			// The site does not know where it is served, so its links start where it was found.
			matches, _ := r.Code("not_found")
			if page := r.Pages(matches)[0]; !strings.Contains(page, "]("+origin+"/docs/errors/gone/)") {
				t.Errorf("%s gives\n%s", path, page)
			}
		}
	}
}

func TestAWrongAddressSaysWhatIsWrong(t *testing.T) {
	password := testproject.Generated(2, 12)
	for _, c := range []struct {
		missing    http.HandlerFunc
		path, want string
	}{
		{http.NotFound, "/other/", "found no errors.json at ORIGIN/other (the server answered 404 Not Found)"},
		{http.NotFound, "/docs/other-api/", "ORIGIN/docs/other-api is no page of the site at ORIGIN/docs/"},
		{answering(http.StatusUnauthorized, ""), "/", "cannot read ORIGIN/errors.json: the server answered 401"},
		{answering(http.StatusOK, `{"errors": {}}`), "/", "not an errors.json"},
		{answering(http.StatusOK, `{"format": 2, "errors": []}`), "/", "format 2"},
		{func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "/", "cannot read ORIGIN/errors.json: EOF"},
	} {
		origin := host(t, c.missing)
		r, findings, err := Open(t.Context(), "", strings.Replace(origin, "//", "//me:"+password+"@", 1)+c.path+"?key="+password)
		got := strings.ReplaceAll(fmt.Sprintf("%v %+v", err, findings), origin, "ORIGIN")
		if r != nil || !strings.Contains(got, c.want) || strings.Contains(got, password) {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}
