package main

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"docsite/internal/diag"
	"docsite/internal/markdown"
	"docsite/internal/testproject"
)

// collectedLinks is a page's relative links, by their place.
type collectedLinks map[diag.Pos]string

func (collectedLinks) Named(string) string { return "" }

func (links collectedLinks) Resolve(destination string, pos diag.Pos) string {
	links[pos] = destination
	return destination
}

func TestTheManualsLinksAreAlive(t *testing.T) {
	read := func(name string) (collectedLinks, map[string]bool) {
		links := collectedLinks{}
		file, _ := markdown.Read(name, []byte(repoFile(t, name)))
		return links, markdown.Render(file, links).Anchors
	}
	count := 0
	for _, folder := range []string{".", "docs"} {
		pages, _ := filepath.Glob(testproject.Repo(folder, "*.md"))
		for _, page := range pages {
			name := path.Join(folder, filepath.Base(page))
			links, _ := read(name)
			count += len(links)
			for pos, link := range links {
				address, err := url.Parse(link)
				if err != nil {
					t.Fatalf("%s: %v", pos, err)
				}
				target := name
				if address.Path != "" {
					target = path.Join(folder, address.Path)
				}
				if _, err := os.Stat(testproject.Repo(target)); err != nil {
					t.Errorf("%s: there is no %s", pos, target)
				} else if address.Fragment != "" {
					if _, anchors := read(target); !anchors[address.Fragment] {
						t.Errorf("%s: %s has no section #%s", pos, target, address.Fragment)
					}
				}
			}
		}
	}
	if count == 0 {
		t.Error("no link was found")
	}
}

func TestTheManualHasEveryCommandAndFlagAndNoOther(t *testing.T) {
	a, sections := &app{}, map[string]string{}
	root := a.rootCommand()
	a.addCompletion(root)
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	for _, section := range strings.Split("docsite\n"+testproject.Manual(t, "commands.md"), "\n## ") {
		name, text, _ := strings.Cut(section, "\n")
		sections[name] = text
	}
	for _, command := range append(root.Commands(), root) {
		text, flags := sections[command.Name()], map[string]bool{}
		delete(sections, command.Name())
		family := []*cobra.Command{command}
		if command != root && command.Name() != "completion" {
			family = append(family, command.Commands()...)
		}
		for _, member := range family {
			if !strings.Contains(text, "`"+member.CommandPath()+" ") && !strings.Contains(text, "`"+member.CommandPath()+"`") {
				t.Errorf("docs/commands.md does not give %s", member.CommandPath())
			}
			member.LocalFlags().VisitAll(func(flag *pflag.Flag) {
				flags["--"+flag.Name] = true
				if !regexp.MustCompile("`--" + flag.Name + "[ `]").MatchString(text) {
					t.Errorf("docs/commands.md does not give --%s under %s", flag.Name, command.Name())
				}
			})
		}
		for _, named := range regexp.MustCompile("`(--[a-z-]+)").FindAllStringSubmatch(text, -1) {
			if command != root && !flags[named[1]] {
				t.Errorf("docs/commands.md gives %s a flag %s", command.Name(), named[1])
			}
		}
	}
	for name := range sections {
		t.Errorf("docs/commands.md has a command %s", name)
	}
}

func TestTheManualHasEveryTokenAndInput(t *testing.T) {
	expect := func(page, word string) {
		if !strings.Contains(testproject.Manual(t, page), "`"+word+"`") {
			t.Errorf("docs/%s does not give %s", page, word)
		}
	}
	defaults, _, _ := strings.Cut(repoFile(t, "static/theme/styles/tokens.css"), "\n}")
	for _, token := range regexp.MustCompile(`(--[a-z-]+):`).FindAllStringSubmatch(defaults, -1) {
		expect("theming.md", token[1])
	}
	for _, input := range parseYAML(t, repoFile(t, "action.yml")).Get("inputs").Entries() {
		expect("deploying.md", input.Name)
	}
	for _, name := range markdown.Directives {
		expect("pages.md", "::"+name)
	}
}
