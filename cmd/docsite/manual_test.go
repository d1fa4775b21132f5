package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"docsite/internal/mcpclient"
	"docsite/internal/testproject"
)

// TestManualExamples follows a page of the manual from top to bottom. Its YAML block is the catalog,
// whose site is served at the page's made-up address.
func TestManualExamples(t *testing.T) {
	for _, name := range []string{"exporting.md", "explain.md"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(testproject.Repo("docs", name))
			if err != nil {
				t.Fatal(err)
			}
			m := manual{t: t, dir: testproject.New(t, testproject.Files{"go.mod": "module example\ngo 1.21\n"})}
			if err := os.CopyFS(filepath.Join(m.dir, "examples", "docsite-mcp"), os.DirFS(testproject.Repo("examples", "docsite-mcp"))); err != nil {
				t.Fatal(err)
			}
			server := httptest.NewServer(http.StripPrefix("/docs", http.FileServer(http.Dir(filepath.Join(m.dir, "public")))))
			defer server.Close()
			m.served = strings.NewReplacer("https://acme.example", server.URL)
			for _, block := range regexp.MustCompile("(?s)\n```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
				t.Run(block[1], func(t *testing.T) {
					m.t = t
					m.follow(block[1], block[2])
				})
			}
		})
	}
}

type manual struct {
	t      *testing.T
	dir    string
	served *strings.Replacer
}

func (m manual) follow(language, code string) {
	save := func(name string) { testproject.Write(m.t, m.dir, testproject.Files{name: code}) }
	switch language {
	case "yaml":
		save("catalog/catalog.yaml")
		m.run("docsite", "build")
	case "sh":
		m.run("sh", "-ec", code)
	case "console":
		m.session(m.served.Replace(code))
	case "ts":
		save("example.ts")
		m.run(filepath.Join(testproject.NeedNodeModules(m.t), ".bin", "tsc"), "--strict", "--noEmit", "--skipLibCheck", "example.ts")
	case "go":
		save("example.go")
		m.run("go", "vet", "./example.go")
	case "python":
		m.run("python3", "-c", code)
	case "js":
		m.run("node", "--input-type=module", "-e", code)
	case "json":
		m.connect(m.served.Replace(code))
	default:
		m.t.Errorf("cannot run a block of %s", language)
	}
}

func (m manual) run(program string, args ...string) string {
	m.t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		m.t.Skipf("%s is not installed", program)
	}
	command := exec.Command(program, args...)
	command.Dir = m.dir
	out, err := command.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// session runs the lines after a dollar sign, and wants the others as their output. A last line of … stands for the rest.
func (m manual) session(text string) {
	var script, want string
	for line := range strings.Lines(text) {
		if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
			script += command
		} else {
			want += line
		}
	}
	got := m.run("sh", "-c", script+"true")
	if start, isCut := strings.CutSuffix(want, "…\n"); got != want && (!isCut || !strings.HasPrefix(got, start)) {
		m.t.Errorf("%sprints\n%s\nand the manual shows\n%s", script, got, want)
	}
}

// connect starts the one server of a client's configuration.
func (m manual) connect(text string) {
	var configuration struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	if err := json.Unmarshal([]byte(text), &configuration); err != nil || len(configuration.MCPServers) != 1 {
		m.t.Fatalf("no configuration of one server: %v", err)
	}
	for _, server := range configuration.MCPServers {
		tools, err := mcpclient.ListTools(m.t.Context(), mcpclient.Server{Command: server.Command + " " + strings.Join(server.Args, " ")})
		if err != nil || len(tools) == 0 {
			m.t.Errorf("%d tools: %v", len(tools), err)
		}
	}
}
