package diff

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"docsite/internal/catalog"
	"docsite/internal/source"
)

// repository runs git in a project's folder. It only ever reads.
type repository struct{ dir string }

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = r.dir
	return command
}

func (r repository) output(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("git: %s", bytes.TrimPrefix(bytes.TrimSpace(exit.Stderr), []byte("fatal: ")))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// projectTree returns the id of the project's folder at a revision, or "" when the revision lacks
// that folder. In REV:FOLDER the folder runs from the repository's root.
func (r repository) projectTree(ctx context.Context, name string) (string, error) {
	facts, err := r.output(ctx, "rev-parse", "--is-shallow-repository", "--show-prefix")
	if err != nil {
		return "", fmt.Errorf("%q is no folder or file, and cannot be read as a git revision: %w", name, err)
	}
	shallow, prefix, _ := strings.Cut(facts, "\n")
	object := func(name string) string {
		id, _ := r.output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
		return id
	}
	revision, folder, hasFolder := strings.Cut(name, ":")
	root := object(revision + "^{tree}")
	switch {
	case strings.ContainsAny(root, "^\n"): // git gives each end of a range a line, and marks those that it leaves out
		return "", fmt.Errorf("%q is a range of revisions, and a side is one revision\n"+
			"  fix: name each by itself, as in `docsite diff main HEAD`; `git merge-base main HEAD` gives where a branch began", name)
	case root != "" && hasFolder:
		id := object(root + ":" + folder)
		if id == "" || object(id+"^{tree}") == "" {
			return "", fmt.Errorf("the revision %q has no folder %q", revision, folder)
		}
		if object(id+":"+catalog.Folder) == "" {
			return "", fmt.Errorf("%s holds no catalog/: name the project's folder, from the repository's root", name)
		}
		return id, nil
	case root != "":
		return object(root + ":" + prefix), nil
	case object("origin/"+revision+"^{tree}") != "":
		return "", fmt.Errorf("this clone has no %q of its own: name origin/%s", revision, revision)
	case shallow == "true":
		return "", fmt.Errorf("%q is no folder or file, and this shallow clone has no such revision\n"+
			"  fix: run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or give actions/checkout `fetch-depth: 0`", name)
	}
	return "", fmt.Errorf("%q is no folder, file or git revision", name)
}

// The modes of git's tree entries, beside those of regular files.
const (
	modeLink      = "120000"
	modeSubmodule = "160000"
)

type blob struct{ mode, id, name string }

// extract writes the folders of a tree under root, with whatever their symbolic links lead to.
// It does not use git archive, which obeys export-ignore.
func (r repository) extract(ctx context.Context, treeID string, folders []string, root *os.Root) error {
	listing, err := r.output(ctx, "ls-tree", "-r", "-z", "--full-tree", treeID)
	if err != nil {
		return err
	}
	var left []blob
	for line := range strings.SplitSeq(listing, "\x00") {
		facts, name, _ := strings.Cut(line, "\t")
		if words := strings.Fields(facts); len(words) == 3 {
			left = append(left, blob{words[0], words[2], name})
		}
	}
	for len(folders) > 0 {
		var wanted []blob
		left = slices.DeleteFunc(left, func(b blob) bool {
			inside := slices.ContainsFunc(folders, func(folder string) bool { return holds(folder, b.name) || holds(b.name, folder) })
			if inside {
				wanted = append(wanted, b)
			}
			return inside
		})
		if folders, err = r.write(ctx, wanted, root); err != nil {
			return err
		}
	}
	return nil
}

func holds(folder, name string) bool { return strings.HasPrefix(name+"/", folder+"/") }

// write copies blobs out of the repository, and returns where the links among them lead.
func (r repository) write(ctx context.Context, blobs []blob, root *os.Root) (targets []string, err error) {
	var ids strings.Builder
	for _, b := range blobs {
		if b.mode == modeSubmodule && holds(catalog.Folder, b.name) {
			return nil, fmt.Errorf("%s is a submodule, whose files are not in the revision: compare with a checkout or an errors.json", b.name)
		}
	}
	blobs = slices.DeleteFunc(blobs, func(b blob) bool { return b.mode == modeSubmodule })
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	ctx, stop := context.WithCancel(ctx)
	command := r.command(ctx, "cat-file", "--batch", "--buffer")
	command.Stdin = strings.NewReader(ids.String())
	pipe, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	defer func() { stop(); _ = command.Wait() }()
	if err != nil {
		return nil, err
	}
	stream := bufio.NewReader(pipe)
	for _, b := range blobs {
		data, err := nextBlob(stream)
		if err == nil {
			err = root.MkdirAll(path.Dir(b.name), 0o700)
		}
		if err == nil && b.mode == modeLink {
			targets = append(targets, path.Join(path.Dir(b.name), string(data)))
			err = root.Symlink(string(data), b.name)
		} else if err == nil {
			err = root.WriteFile(b.name, data, 0o600)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read %s from git: %w", b.name, err)
		}
	}
	return targets, nil
}

// nextBlob reads one answer of cat-file. It keeps just enough of a huge file for the readers to refuse it.
func nextBlob(stream *bufio.Reader) ([]byte, error) {
	var id, kind string
	var size int
	if _, err := fmt.Fscanf(stream, "%s %s %d\n", &id, &kind, &size); err != nil {
		return nil, errors.New("this clone lacks its content")
	}
	data := make([]byte, min(size, source.MaxSize+1))
	_, err := io.ReadFull(stream, data)
	_, skipErr := stream.Discard(size - len(data) + 1)
	return data, cmp.Or(err, skipErr)
}
