package explain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"docsite/internal/diag"
	"docsite/internal/envelope"
	"docsite/internal/mcpclient"
	"docsite/internal/published"
	"docsite/internal/source"
)

const fetchTimeout = 30 * time.Second

// readFile reads an errors.json, by its own path or by that of its site.
func readFile(name string) (*published.Site, diag.List, error) {
	switch info, err := os.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, fmt.Errorf("there is no file or folder %q; an address starts with https://", name)
	case err == nil && info.IsDir():
		name = filepath.Join(name, published.FileName)
		if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
			return nil, nil, fmt.Errorf("there is no %s; name a built site, or a project with -C", name)
		}
	}
	data, findings := source.File{Name: name, Path: name}.Bytes(published.MaxSize)
	if findings != nil {
		return nil, findings, nil
	}
	site, findings := published.Read(name, data)
	return site, findings, nil
}

// fetchSite looks for errors.json in the folder that the address names and then in each one above
// it, so that the address of any page serves. It also returns where the site's root is, unless the
// file has another name. Nothing that it returns holds the address's credentials.
func fetchSite(ctx context.Context, address string) (site *published.Site, root string, findings diag.List, err error) {
	start, err := url.Parse(address)
	if err != nil || start.Scheme != "https" && start.Scheme != "http" || start.Host == "" {
		return nil, "", nil, errors.New("--from takes a file, a folder or an address that starts with https://")
	}
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	public := func(path string) string {
		return (&url.URL{Scheme: start.Scheme, Host: start.Host, Path: path}).String()
	}
	asked := path.Clean("/" + start.Path)
	var firstAbsence error
	for _, file := range placesToLook(asked) {
		candidate := *start
		candidate.Path, candidate.RawPath = file, ""
		data, err := fetch(ctx, &candidate)
		if _, isAbsent := errors.AsType[absence](err); isAbsent {
			firstAbsence = cmp.Or(firstAbsence, err)
			continue
		} else if err != nil {
			return nil, "", nil, fmt.Errorf("cannot read %s: %w", public(file), err)
		}
		folder, name := path.Split(file)
		if site, findings = published.Read(public(file), data); site != nil && file != asked && !hasPage(site, strings.TrimPrefix(asked+"/", folder)) {
			// A mistyped address must not get its answers from another site on the same host.
			return nil, "", nil, fmt.Errorf("%s is no page of the site at %s", public(asked), public(folder))
		}
		if name == published.FileName {
			root = public(folder)
		}
		return site, root, findings, nil
	}
	return nil, "", nil, fmt.Errorf("found no %s at %s (%w); name a site that docsite built", published.FileName, public(asked), firstAbsence)
}

func placesToLook(asked string) []string {
	if path.Ext(asked) == ".json" {
		return []string{asked}
	}
	places := []string{path.Join(asked, published.FileName)}
	for folder := asked; folder != "/"; {
		folder = path.Dir(folder)
		places = append(places, path.Join(folder, published.FileName))
	}
	return places
}

// hasPage takes an address from the site's root, with a slash after it even where it names a file.
func hasPage(site *published.Site, address string) bool {
	for _, file := range []string{"index.html/", "index.md/", "llms.txt/", "llms-full.txt/"} {
		address = strings.TrimSuffix(address, file)
	}
	return strings.Trim(address, "/") == "" || slices.Contains(site.Pages, address) ||
		slices.ContainsFunc(site.Redirects, func(r published.Redirect) bool { return r.From == address })
}

// absence is an answer that may only mean that the file is not there.
type absence string

func (a absence) Error() string { return string(a) }

func fetch(ctx context.Context, address *url.URL) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, mcpclient.WithoutURL(err)
	}
	defer response.Body.Close()
	switch answer := "the server answered " + envelope.StatusText(response.StatusCode); response.StatusCode {
	case http.StatusOK:
	case http.StatusNotFound, http.StatusForbidden: // object stores refuse to say what they lack
		return nil, absence(answer)
	default:
		return nil, errors.New(answer)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, published.MaxSize+1))
	switch {
	case len(data) > published.MaxSize:
		return nil, fmt.Errorf("it is larger than %d MiB", published.MaxSize>>20)
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")):
		// Some hosts answer every unknown path with a page.
		return nil, absence("the server answered with a web page")
	}
	return data, err
}
