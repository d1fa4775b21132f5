package main

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"docsite/internal/mcpclient"
	"docsite/internal/testproject"
)

// manualPages gives each page with examples what it takes for granted.
var manualPages = map[string]func(*reader){
	"commands.md":  func(*reader) {},
	"importing.md": func(*reader) {},
	"pages.md":     (*reader).startProject,
	"site.md":      (*reader).startProject,
	"theming.md":   (*reader).startProject,
	"deploying.md": (*reader).startRepository,
	"checking.md":  (*reader).startRepository,
	"exporting.md": func(r *reader) { r.save("go.mod", "module example\ngo 1.21\n") },
	"explain.md":   (*reader).deploySite,
	"verifying.md": func(r *reader) {
		r.local, r.env = strings.NewReplacer("https://notes.example", deployedNotes(r.t)), []string{"NOTES_TOKEN=" + notesToken}
	},
}

// TestManualExamples follows each page from top to bottom, in a folder of its own.
func TestManualExamples(t *testing.T) {
	for name, prepare := range manualPages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := &reader{t: t, dir: t.TempDir(), local: strings.NewReplacer()}
			prepare(r)
			for _, example := range testproject.Examples(t, name) {
				t.Run(cmp.Or(example.File, example.Language), func(t *testing.T) {
					r.t = t
					r.follow(example)
				})
			}
		})
	}
}

// reader does what the manual says.
type reader struct {
	t     *testing.T
	dir   string
	env   []string
	local *strings.Replacer // puts the test's own servers in the place of made-up addresses
}

func (r *reader) startProject() { r.run("docsite", "init") }

func (r *reader) startRepository() {
	r.startProject()
	r.run("sh", "-ec", `git init -q; git add .; git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Start
		git update-ref refs/remotes/origin/main HEAD`)
}

func (r *reader) deploySite() {
	if err := os.CopyFS(filepath.Join(r.dir, "examples", "docsite-mcp"), os.DirFS(testproject.Repo("examples", "docsite-mcp"))); err != nil {
		r.t.Fatal(err)
	}
	server := httptest.NewServer(http.StripPrefix("/docs", http.FileServer(http.Dir(filepath.Join(r.dir, "public")))))
	r.t.Cleanup(server.Close)
	r.local = strings.NewReplacer("https://acme.example", server.URL)
}

func (r *reader) save(name, text string) {
	testproject.Write(r.t, r.dir, testproject.Files{name: text})
}

func (r *reader) follow(example testproject.Example) {
	switch code, language := example.Code, example.Language; {
	case strings.HasPrefix(example.File, ".github/"):
		r.runJob(code)
	case example.File == "netlify.toml":
		r.buildOnNetlify(code)
	case example.File != "":
		r.save(example.File, code)
	case language == "yaml":
		r.save("catalog/catalog.yaml", code)
		r.run("docsite", "build")
	case strings.HasPrefix(code, "npm install"):
		if err := os.Symlink(testproject.NeedNodeModules(r.t), filepath.Join(r.dir, "node_modules")); err != nil {
			r.t.Fatal(err)
		}
	case language == "sh":
		r.needPeers(code)
		r.run("sh", "-ec", r.local.Replace(code))
	case language == "console":
		r.needPeers(code)
		r.session(r.local.Replace(code))
	case language == "ts":
		r.save("example.ts", code)
		r.run(filepath.Join(testproject.NeedNodeModules(r.t), ".bin", "tsc"), "--strict", "--noEmit", "--skipLibCheck", "example.ts")
	case language == "go":
		r.save("example.go", code)
		r.run("go", "vet", "./example.go")
	case language == "python":
		r.run("python3", "-c", code)
	case language == "js":
		r.run("node", "--input-type=module", "-e", code)
	case language == "json":
		r.connect(r.local.Replace(code))
	case language != "text":
		r.t.Errorf("cannot run a block of %s", language)
	}
}

func (r *reader) needPeers(script string) {
	if strings.Contains(script, "node ") {
		testproject.NeedNodeModules(r.t)
	}
}

func (r *reader) try(program string, args ...string) (string, error) {
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		r.t.Skipf("%s is not installed", program)
	}
	command := exec.Command(program, args...)
	command.Dir, command.Env = r.dir, append(os.Environ(), r.env...)
	out, err := command.CombinedOutput()
	return string(out), err
}

func (r *reader) run(program string, args ...string) {
	r.t.Helper()
	if out, err := r.try(program, args...); err != nil {
		r.t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
}

// session runs the lines after a dollar sign, and wants the others as their output, where … stands
// for anything. It wants a failure where the output shows one.
func (r *reader) session(text string) {
	var script, want string
	for line := range strings.Lines(text) {
		if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
			script += command
		} else {
			want += line
		}
	}
	got, err := r.try("sh", "-ec", script)
	shown := regexp.MustCompile(`\A` + strings.ReplaceAll(regexp.QuoteMeta(want), "…", "(?s:.*)") + `\z`)
	if fails := strings.Contains(want, ": error: ") || strings.HasPrefix(want, "docsite: "); !shown.MatchString(got) || (err != nil) != fails {
		r.t.Errorf("%sends with %v, and prints\n%s\nThe manual shows\n%s", script, err, got, want)
	}
}

// connect starts the one server of a client's configuration.
func (r *reader) connect(text string) {
	var configuration struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	if err := json.Unmarshal([]byte(text), &configuration); err != nil || len(configuration.MCPServers) != 1 {
		r.t.Fatalf("no configuration of one server: %v", err)
	}
	for _, server := range configuration.MCPServers {
		tools, err := mcpclient.ListTools(r.t.Context(), mcpclient.Server{Command: server.Command + " " + strings.Join(server.Args, " ")})
		if err != nil || len(tools) == 0 {
			r.t.Errorf("%d tools: %v", len(tools), err)
		}
	}
}

// buildOnNetlify runs both build commands, with the test's docsite in the place of a new one.
func (r *reader) buildOnNetlify(text string) {
	type build struct{ Command, Publish string }
	var configuration struct {
		Build   build
		Context struct{ Production build }
	}
	if _, err := toml.Decode(text, &configuration); err != nil {
		r.t.Fatal(err)
	}
	r.env = append(r.env, "DEPLOY_PRIME_URL=https://preview.example", "URL=https://live.example")
	for host, command := range map[string]string{"preview.example": configuration.Build.Command, "live.example": configuration.Context.Production.Command} {
		_, arguments, _ := strings.Cut(command, " run ./cmd/docsite ")
		r.run("sh", "-ec", "docsite "+arguments)
		r.run("grep", "https://"+host+"/errors/", configuration.Build.Publish+"/sitemap.xml")
	}
}
