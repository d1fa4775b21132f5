package serve

import (
	"bytes"
	"embed"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"

	"docsite/internal/diag"
)

// No site has a hidden folder, so the preview's own addresses are in nobody's way.
const (
	ownFolder  = "/.docsite/"
	eventsName = "events"
)

// They are files and not inline, since the site's policy allows only those.
//
//go:embed reload.js overlay.css
var ownFiles embed.FS

func serveOwnFile(w http.ResponseWriter, r *http.Request, name string) {
	if content, err := ownFiles.ReadFile(name); err == nil {
		send(w, r, http.StatusOK, name, content)
	} else {
		http.NotFound(w, r)
	}
}

// streamVersions sends the present version, so that a page which missed a change learns of it, and then each new one.
func (s *server) streamVersions(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for r.Method == http.MethodGet {
		now := s.state.Load()
		_, _ = fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", now.version)
		_ = http.NewResponseController(w).Flush()
		select {
		case <-now.outdated:
		case <-r.Context().Done():
			return
		}
	}
}

// emptyPage carries the overlay until the project has been planned once without errors.
const emptyPage = `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">` +
	`<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>The site has errors</title></head><body></body></html>`

// decorate adds the overlay and the reload script to a page.
func (now *state) decorate(page []byte) []byte {
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	script := `<script async src="` + ownFolder + `reload.js" data-version="` + now.version + `"></script>`
	return slices.Concat(page[:end], []byte(now.overlay+script), page[end:])
}

// overlay shows findings as the terminal does: errors unfolded, and warnings folded into a corner.
func overlay(findings diag.List, sources diag.Sources, hasSite bool) string {
	if !findings.Fails(true) {
		return ""
	}
	var text strings.Builder
	_ = diag.WriteText(&text, findings, sources)
	attributes, summary := `class="warnings"`, findings.Tally()
	if findings.Fails(false) {
		attributes = `class="errors" open`
		if hasSite {
			summary += ". Behind this is the last good site."
		}
	}
	return fmt.Sprintf(`<link rel="stylesheet" href="%soverlay.css"><details id="docsite:findings" lang="en" %s><summary>%s</summary><pre tabindex="0">%s</pre></details>`,
		ownFolder, attributes, summary, html.EscapeString(text.String()))
}
