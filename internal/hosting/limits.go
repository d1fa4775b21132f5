package hosting

import (
	"fmt"
	"path"

	"docsite/internal/output"
)

// Limits says which limits of the well-known hosts a written site passes.
func Limits(files []output.File, redirects int, written output.Result) []string {
	var notes []string
	note := func(passed bool, format string, args ...any) {
		if passed {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	note(len(files) > 20_000, "The site has %d files. Cloudflare Pages takes 20,000, or 100,000 on a paid plan.", len(files))
	note(redirects > 2_000, "The site has %d redirects. Cloudflare Pages reads the first 2,000; stub pages serve those that docsite made.", redirects)
	note(written.LargestSize > 25<<20, "%s has %d MiB. Cloudflare Pages takes files of up to 25 MiB.", written.Largest, written.LargestSize>>20)
	note(written.Size > 1e9, "The site has %d MB. GitHub Pages takes 1,000.", written.Size/1e6)
	if len(files) > maxInFolder {
		folder, count := fullestFolder(files)
		note(count > maxInFolder, "The folder %s has %d entries. Netlify takes 54,000 in one folder.", folder, count)
	}
	return notes
}

const maxInFolder = 54_000

func fullestFolder(files []output.File) (folder string, count int) {
	seen, counts := map[string]bool{".": true}, map[string]int{}
	for _, file := range files {
		for name := file.Path; !seen[name]; name = path.Dir(name) {
			seen[name] = true
			if counts[path.Dir(name)]++; counts[path.Dir(name)] > count {
				folder, count = path.Dir(name), count+1
			}
		}
	}
	return folder, count
}
