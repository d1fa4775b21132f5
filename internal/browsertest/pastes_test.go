package browsertest_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestPastes(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/pastes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	pastes := map[string][]txtar.File{}
	for _, file := range archive.Files {
		project, _, _ := strings.Cut(file.Name, " ")
		pastes[project] = append(pastes[project], file)
	}
	for _, project := range slices.Sorted(maps.Keys(pastes)) {
		t.Run(project, func(t *testing.T) {
			tab := openBox(t, build(t, project))
			for _, paste := range pastes[project] {
				head, _, _ := strings.Cut(paste.Name, ":")
				state, name := strings.Fields(head)[1], strings.Fields(head)[2]
				got := ask(tab, string(paste.Data))[0]
				isRight := strings.TrimPrefix(got.first(), "errors/") == strings.ToLower(name)+"/"
				if state == "unknown" || name == "-" {
					isRight = got.first() == "" && (name == "-" || strings.Contains(got.Status, " "+name+" "))
				}
				if got.State != state || !isRight {
					t.Errorf("%s gave %s, %q and %q", paste.Name, got.State, got.Status, got.first())
				}
			}
		})
	}
}
