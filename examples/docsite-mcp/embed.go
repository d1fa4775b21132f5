// Package docsitemcp holds the catalog of the failures of `docsite mcp`. The server makes its
// failures, and what it says of them in tools/list, from this catalog alone.
package docsitemcp

import _ "embed"

// Catalog is the catalog's one file.
//
//go:embed catalog/catalog.yaml
var Catalog []byte
