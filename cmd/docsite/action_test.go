package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docsite/internal/testproject"
	"docsite/internal/tree"
)

func parseYAML(t *testing.T, text string) *tree.Node {
	t.Helper()
	documents, findings := tree.Parse("file.yaml", []byte(text))
	if findings != nil {
		t.Fatal(findings[0].Message)
	}
	return documents[0]
}

func repoFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(testproject.Repo(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// runAction runs the Action's last step as a runner would for a pull request. Its summary goes to summary.md.
func (r *reader) runAction(with map[string]string) (string, error) {
	action, inputs := parseYAML(r.t, repoFile(r.t, "action.yml")), map[string]string{}
	for _, input := range action.Get("inputs").Entries() {
		inputs[input.Name] = input.Value.Get("default").Scalar()
	}
	inputs["base"] = "origin/main"
	for name := range with {
		if _, known := inputs[name]; !known {
			r.t.Errorf("the Action has no input %s", name)
		}
	}
	if maps.Copy(inputs, with); inputs["install-only"] == "true" {
		return "", nil
	}
	steps := action.Get("runs", "steps").Elements()
	step, line := steps[len(steps)-1], []string{"GITHUB_STEP_SUMMARY=summary.md"}
	for _, variable := range step.Get("env").Entries() {
		line = append(line, variable.Name+"="+inputs[strings.TrimSuffix(strings.TrimPrefix(variable.Value.Text, "${{ inputs."), " }}")])
	}
	return r.try("env", append(line, "bash", "-eo", "pipefail", "-c", step.Get("run").Text)...)
}

// runJob runs the steps of a workflow that use docsite. The guide to verifying has broken its server by then.
func (r *reader) runJob(workflow string) {
	for _, step := range parseYAML(r.t, workflow).Get("jobs").Entries()[0].Value.Get("steps").Elements() {
		if step.Get("uses").Scalar() == "./tools/docsite" {
			with := map[string]string{}
			for _, input := range step.Get("with").Entries() {
				with[input.Name] = input.Value.Text
			}
			if out, err := r.runAction(with); err != nil {
				r.t.Errorf("the Action gives %v:\n%s", err, out)
			}
		} else if script := step.Get("run").Scalar(); strings.HasPrefix(script, "docsite verify") {
			r.needPeers(script)
			if out, err := r.try("sh", "-ec", script); err == nil || !strings.Contains(out, "::error file=probes.yaml,line=2,col=24,title=undocumented-code::") {
				r.t.Errorf("%s gives %v:\n%s", script, err, out)
			}
		}
	}
}

func TestTheActionShowsEveryFaultAndBuildsOnlyWithoutOne(t *testing.T) {
	t.Parallel()
	r := &reader{t: t, dir: t.TempDir()}
	r.startRepository()
	r.run("sh", "-ec", `sed -i.bak 's/status: 404/status: 410/' catalog/example.yaml; echo '[a](gone.md)' > content/a.md`)
	out, err := r.runAction(nil)
	if err == nil || !strings.Contains(out, "::warning file=content/a.md,line=1,") || !strings.Contains(out, "title=status-changed::") {
		t.Errorf("a break and a dead link give %v:\n%s", err, out)
	}
	r.run("grep", "not_found", "summary.md")
	r.run("test", "!", "-e", "public")

	const folder = `-a "$(echo b)" c`
	if out, err := r.runAction(map[string]string{"strict": "false", "base": "none", "out": folder, "base-url": "/docs/"}); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	r.run("grep", `href="/docs/errors/"`, filepath.Join(r.dir, folder, "index.html"))
}

func TestNoScriptOfTheActionHoldsAnExpression(t *testing.T) {
	for _, step := range parseYAML(t, repoFile(t, "action.yml")).Get("runs", "steps").Elements() {
		if script := step.Get("run").Scalar(); strings.Contains(script, "${{") {
			t.Errorf("pass the value through env:\n%s", script)
		}
	}
}

func TestNetlifyBuildsTheReferenceSite(t *testing.T) {
	t.Parallel()
	r := &reader{t: t, dir: t.TempDir()}
	for _, folder := range []string{"catalog", "content", "static"} {
		r.run("cp", "-R", testproject.Repo(folder), ".")
	}
	r.buildOnNetlify(repoFile(t, "netlify.toml"))
}
