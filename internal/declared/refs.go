package declared

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"docsite/internal/diag"
	"docsite/internal/source"
	"docsite/internal/tree"
)

// MaxRefDepth is how many references and combinations of schemas may lead through one another.
const MaxRefDepth = 200

// Reader follows the references of one source, and collects what is wrong with them.
type Reader struct {
	Findings diag.List

	options   Options
	root      string                // "" for a source that is no file
	documents map[string]*tree.Node // by the name in positions
	names     map[string]string     // of the files read, by real path
	embedded  map[*tree.Node]*tree.Node
	targets   map[*tree.Node]*tree.Node
	indexes   map[*tree.Node]map[string]*tree.Node
	anchors   map[*tree.Node]map[string]*tree.Node
	shapes    map[expansion][]*Shape
	heirs     map[*tree.Node][]tree.Member
	refused   map[[2]string]bool // by file and address
	depth     int
	work      int
}

// NewReader returns a Reader for a source that is no file, and so can refer to none.
func NewReader(options Options) *Reader {
	return &Reader{options: options, documents: map[string]*tree.Node{}, names: map[string]string{},
		embedded: map[*tree.Node]*tree.Node{}, targets: map[*tree.Node]*tree.Node{},
		indexes: map[*tree.Node]map[string]*tree.Node{}, anchors: map[*tree.Node]map[string]*tree.Node{},
		shapes: map[expansion][]*Shape{}, refused: map[[2]string]bool{}}
}

// Open reads the file at which a source starts. It returns nil after a mistake.
func (r *Reader) Open(file source.File) *tree.Node {
	document := r.parse(file)
	if document == nil && !r.Failed() {
		r.Findings.Add(NotSource.At(diag.Pos{File: file.Name}, "the file is empty"))
	}
	if path, err := realPath(file.Path); err == nil {
		r.names[path] = file.Name
		r.root = repository(filepath.Dir(path))
	}
	if r.options.Root != "" {
		root, err := realPath(r.options.Root)
		if r.root = root; err != nil {
			r.Findings.Add(source.Unreadable.At(diag.Pos{File: r.options.Root}, "there is no such folder"))
			return nil
		}
	}
	return document
}

// Failed reports whether the source cannot be trusted.
func (r *Reader) Failed() bool { return r.Findings.Fails(false) }

func (r *Reader) parse(file source.File) *tree.Node {
	text, findings := file.Text()
	var document *tree.Node
	if findings == nil {
		document, findings = Parse(file.Name, text)
	}
	r.Findings.Add(findings...)
	r.documents[file.Name] = document
	return document
}

// Parse reads the first document of a text that holds anything. A download often has no telling
// name, so a text that is JSON is read as JSON. It returns nil after a mistake.
func Parse(name string, text []byte) (*tree.Node, diag.List) {
	if start := bytes.TrimSpace(text); len(start) > 0 && (start[0] == '{' || start[0] == '[') {
		if document, _ := tree.ParseJSON(name, text); document != nil {
			return document, nil
		}
	}
	documents, findings := tree.Parse(name, text)
	i := slices.IndexFunc(documents, func(n *tree.Node) bool { return n.Kind != tree.Null })
	if i < 0 || findings != nil {
		return nil, findings
	}
	return documents[i], nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// repository returns the checkout that holds dir, or else the nearest folder with a licence, which
// is the top of an unpacked one, or else dir. A home folder is never taken for either.
func repository(dir string) string {
	home, _ := os.UserHomeDir()
	licences := []string{"LICENSE", "LICENSE.md", "LICENSE.txt", "LICENSE-MIT", "LICENCE", "LICENCE.md", "LICENCE.txt", "COPYING"}
	for _, marks := range [][]string{{".git", ".hg"}, licences} {
		for folder := dir; folder != home && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			if slices.ContainsFunc(marks, func(mark string) bool {
				_, err := os.Lstat(filepath.Join(folder, mark))
				return err == nil
			}) {
				return folder
			}
		}
	}
	return dir
}

// Embed makes a schema the document against which the references inside it resolve.
func (r *Reader) Embed(schema *tree.Node) {
	schema.Walk(func(n *tree.Node) {
		if ref := n.Get("$ref"); ref.Is(tree.String) {
			r.embedded[ref] = schema
		}
	})
}

// Follow returns what a node stands for: itself, or the end of its references.
// It returns nil when one of them cannot be followed.
func (r *Reader) Follow(n *tree.Node) *tree.Node {
	var passed []*tree.Node
	for ref := n.Get("$ref"); ref.Is(tree.String); ref = n.Get("$ref") {
		if slices.Contains(passed, ref) {
			r.Findings.Add(unreadRef.At(ref.Pos, "the reference %q leads back to itself", ref.Text))
			return nil
		}
		if passed = append(passed, ref); len(passed) > MaxRefDepth {
			r.tooDeep(ref.Pos)
			return nil
		}
		n = r.Target(ref)
	}
	return n
}

func (r *Reader) tooDeep(pos diag.Pos) {
	r.exhaust(source.Limit.At(pos, "references lead through one another more than %d times", MaxRefDepth).
		WithFix("refer to the last of them directly"))
}

// Target returns what the text of a reference names, or reports why it cannot and returns nil.
func (r *Reader) Target(ref *tree.Node) *tree.Node {
	target, known := r.targets[ref]
	if !known {
		target = r.resolve(ref)
		r.targets[ref] = target
	}
	return target
}

func (r *Reader) resolve(ref *tree.Node) *tree.Node {
	address, fragment, _ := strings.Cut(ref.Text, "#")
	documents := []*tree.Node{r.embedded[ref], r.documents[ref.Pos.File]}
	if address != "" {
		document := r.elsewhere(ref, address, documents)
		if document == nil {
			return nil
		}
		documents = []*tree.Node{document}
	}
	for _, document := range documents {
		for _, spelling := range []string{fragment, unescaped(fragment)} {
			if target := r.find(document, spelling); target != nil {
				return target
			}
		}
	}
	r.Findings.Add(unreadRef.At(ref.Pos, "the reference %q names nothing", ref.Text))
	return nil
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func (r *Reader) find(n *tree.Node, fragment string) *tree.Node {
	steps, isPointer := splitPointer(fragment)
	if !isPointer {
		return r.anchored(n, "#"+fragment)
	}
	for _, step := range steps {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Elements()) {
			n = n.Items[i]
		} else {
			n = r.member(n, step)
		}
	}
	return n
}

// member is Get, without a search through thousands of schemas for each reference.
func (r *Reader) member(n *tree.Node, name string) *tree.Node {
	if len(n.Entries()) <= 16 {
		return n.Get(name)
	}
	if r.indexes[n] == nil {
		index := make(map[string]*tree.Node, len(n.Members))
		for _, member := range slices.Backward(n.Members) {
			index[member.Name] = member.Value
		}
		r.indexes[n] = index
	}
	return r.indexes[n][name]
}

// anchored returns the schema of a document that has the $id, or the $anchor after a #.
func (r *Reader) anchored(document *tree.Node, name string) *tree.Node {
	if r.anchors[document] == nil {
		named := map[string]*tree.Node{}
		document.Walk(func(n *tree.Node) {
			if id := n.Get("$id").Scalar(); id != "" {
				named[id] = n
			}
			if anchor := n.Get("$anchor").Scalar(); anchor != "" {
				named["#"+anchor] = n
			}
		})
		r.anchors[document] = named
	}
	return r.anchors[document][name]
}

// elsewhere returns the document at an address: a schema that has it as its $id, or a file.
func (r *Reader) elsewhere(ref *tree.Node, address string, own []*tree.Node) *tree.Node {
	for _, document := range own {
		if schema := r.anchored(document, address); schema != nil {
			return schema
		}
	}
	refuse := func(why, fix string) *tree.Node {
		if use := [2]string{ref.Pos.File, address}; !r.refused[use] {
			r.refused[use] = true
			r.Findings.Add(unreadRef.At(ref.Pos, "%q was not read: %s", address, why).WithFix("%s", fix))
		}
		return nil
	}
	if u, err := url.Parse(address); err == nil && (u.Scheme != "" || u.Host != "") || r.root == "" {
		return refuse("docsite fetches no URL", "save it beside the source, and refer to that file")
	}
	name := filepath.FromSlash(unescaped(address))
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(filepath.FromSlash(ref.Pos.File)), name)
	}
	path, err := realPath(name)
	if err != nil {
		return refuse("there is no such file", unreadRef.Fix)
	}
	if known, read := r.names[path]; read {
		return r.documents[known]
	}
	inside, err := filepath.Rel(r.root, path)
	if err != nil || !filepath.IsLocal(inside) {
		return refuse("it is outside "+r.root, "name a folder that holds both files with --root")
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || source.Hidden(filepath.Base(path)) {
		return refuse("it is hidden, or no ordinary file", unreadRef.Fix)
	}
	r.names[path] = filepath.ToSlash(name)
	return r.parse(source.File{Name: r.names[path], Path: path})
}
