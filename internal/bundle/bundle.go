// Package bundle joins the built-in theme and a project's own CSS and TypeScript into a few
// files that are named after their content. It reads only the files that it is given.
package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/static/theme"
)

// Folder is where a site keeps the bundled files.
const Folder = "_assets/"

// Sources is the folder of a project whose files are bundled, and not copied.
const Sources = "static/theme/"

var (
	themeError = &diag.Rule{ID: "theme", Severity: diag.Error,
		Reason: "CSS or TypeScript that cannot be bundled would leave every page without it.",
		Fix:    "correct it; an import must name a file inside static/"}
	themeWarning = &diag.Rule{ID: "theme-warning", Severity: diag.Warning,
		Reason: "Browsers are likely to ignore or misread this CSS or TypeScript.",
		Fix:    "correct it"}
)

// Rules lists this package's rules.
var Rules = []*diag.Rule{themeError, themeWarning}

// Theme is the bundled files. Paths run from the site's root.
type Theme struct {
	Stylesheet, Boot, Script string
	Files                    []File
}

// File is one bundled file.
type File struct {
	Path    string
	Content []byte
}

// The namespaces of esbuild's paths.
const (
	entries = "entry"
	builtIn = "theme"
	project = "project"
)

// Build bundles the theme with the custom files among static, the files of a project's static folder.
func Build(static []source.File) (*Theme, diag.List) {
	r := reader{static: map[string]source.File{}}
	for _, file := range static {
		r.static[file.Name] = file
	}
	// Nothing is written there: esbuild only wants the folders to be absolute.
	anywhere, _ := filepath.Abs(string(filepath.Separator))
	result := api.Build(api.BuildOptions{
		EntryPoints:   []string{"theme.css", "boot.ts", "main.ts"},
		Plugins:       []api.Plugin{{Name: "docsite", Setup: r.setup}},
		AbsWorkingDir: anywhere, Outdir: anywhere,
		EntryNames: "[name]-[hash]", ChunkNames: "part-[hash]", AssetNames: "file-[hash]",
		Bundle: true, Splitting: true, Format: api.FormatESModule, Target: api.ES2022,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Charset: api.CharsetUTF8, TsconfigRaw: "{}", LogLevel: api.LogLevelSilent,
	})
	findings := append(report(themeError, result.Errors), report(themeWarning, result.Warnings)...)
	return newTheme(result.OutputFiles), findings
}

// newTheme gives the files lower-case names, which some hosts insist on.
func newTheme(outputs []api.OutputFile) *Theme {
	var renames []string
	for _, output := range outputs {
		name := filepath.Base(output.Path)
		renames = append(renames, name, strings.ToLower(name))
	}
	t, rename := &Theme{}, strings.NewReplacer(renames...)
	for _, output := range outputs {
		name := strings.ToLower(filepath.Base(output.Path))
		file := File{Folder + name, output.Contents}
		if ext := path.Ext(name); ext == ".js" || ext == ".css" {
			file.Content = []byte(rename.Replace(string(file.Content)))
		}
		t.Files = append(t.Files, file)
		switch stem, _, _ := strings.Cut(name, "-"); stem + path.Ext(name) {
		case "theme.css":
			t.Stylesheet = file.Path
		case "boot.js":
			t.Boot = file.Path
		case "main.js":
			t.Script = file.Path
		}
	}
	return t
}

func report(rule *diag.Rule, messages []api.Message) diag.List {
	var findings diag.List
	for _, message := range messages {
		pos := diag.Pos{File: strings.TrimSuffix(Sources, "/")}
		if at := message.Location; at != nil && strings.HasPrefix(at.File, project+":") {
			before := at.LineText[:min(at.Column, len(at.LineText))]
			pos = diag.Pos{File: strings.TrimPrefix(at.File, project+":"), Line: at.Line, Column: len([]rune(before)) + 1}
		}
		findings.Add(rule.At(pos, "%s", message.Text))
	}
	return findings
}

// reader is esbuild's only way to files.
type reader struct{ static map[string]source.File }

func (r reader) setup(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "^"}, r.resolve)
	build.OnLoad(api.OnLoadOptions{Filter: "^"}, r.load)
}

func (r reader) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	if args.Kind == api.ResolveEntryPoint {
		return api.OnResolveResult{Path: args.Path, Namespace: entries}, nil
	}
	if args.Namespace == entries {
		namespace, name, _ := strings.Cut(args.Path, ":")
		return api.OnResolveResult{Path: name, Namespace: namespace}, nil
	}
	wanted, suffix := args.Path, ""
	if end := strings.IndexAny(wanted, "?#"); end >= 0 {
		wanted, suffix = wanted[:end], wanted[end:]
	}
	// A script that imports what no browser can load would stop the theme's own scripts too.
	isAddress := strings.Contains(wanted, "://") || strings.HasPrefix(wanted, "//") || strings.HasPrefix(wanted, "data:")
	if wanted == "" || isAddress {
		return api.OnResolveResult{External: true}, nil
	}
	name := path.Join(path.Dir(args.Importer), wanted)
	if strings.HasPrefix(wanted, "/") {
		name = path.Join("static", wanted) // so that it is found under any base path
	}
	for _, candidate := range []string{name, name + ".ts", name + ".js", name + "/index.ts", strings.TrimSuffix(name, ".js") + ".ts"} {
		if r.has(args.Namespace, candidate) {
			return api.OnResolveResult{Path: candidate, Namespace: args.Namespace, Suffix: suffix}, nil
		}
	}
	return api.OnResolveResult{}, fmt.Errorf("there is no file %s", name)
}

func (r reader) has(namespace, name string) bool {
	if namespace == project {
		_, found := r.static[name]
		return found
	}
	info, err := fs.Stat(theme.Files, name)
	return err == nil && !info.IsDir()
}

var (
	loaders = map[string]api.Loader{".css": api.LoaderCSS, ".ts": api.LoaderTS, ".js": api.LoaderJS, ".json": api.LoaderJSON}
	customs = map[string]string{"theme.css": Sources + "custom.css", "main.ts": Sources + "custom.ts"}
)

func (r reader) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	loader := cmp.Or(loaders[strings.ToLower(path.Ext(args.Path))], api.LoaderFile)
	var content []byte
	var findings diag.List
	var err error
	switch {
	case args.Namespace == entries:
		statement := "import %q;"
		if loader == api.LoaderCSS {
			statement = "@" + statement
		}
		content = fmt.Appendf(nil, statement, builtIn+":"+args.Path)
		if custom := customs[args.Path]; r.has(project, custom) {
			content = fmt.Appendf(content, statement, project+":"+custom)
		}
	case args.Namespace == builtIn:
		content, err = theme.Files.ReadFile(args.Path)
	case loader == api.LoaderFile:
		content, findings = r.static[args.Path].Bytes(source.MaxSize)
	default:
		content, findings = r.static[args.Path].Text()
	}
	if findings != nil {
		err = errors.New(args.Path + ": " + findings[0].Message)
	}
	return api.OnLoadResult{Contents: new(string(content)), Loader: loader}, err
}

// WithAccent returns the theme in a colour that the catalog has checked. The catalog is read while
// the theme is bundled, so the colour comes after, and goes into the stylesheet's name.
func (t *Theme) WithAccent(accent string) *Theme {
	if accent == "" {
		return t
	}
	coloured := *t
	coloured.Stylesheet = strings.TrimSuffix(t.Stylesheet, ".css") + "-" + strings.ToLower(strings.TrimPrefix(accent, "#")) + ".css"
	coloured.Files = slices.Clone(t.Files)
	for i, file := range t.Files {
		if file.Path == t.Stylesheet {
			coloured.Files[i] = File{coloured.Stylesheet, fmt.Appendf(slices.Clip(file.Content), ":root{--brand:%s}\n", accent)}
		}
	}
	return &coloured
}
