// Package theme holds the sources of the built-in theme, which every build bundles.
package theme

import "embed"

// Files leaves out custom.css and custom.ts, which belong to the project.
//
//go:embed theme.css boot.ts main.ts words.gen.ts styles scripts lookup
var Files embed.FS
