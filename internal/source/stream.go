package source

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"docsite/internal/diag"
)

// Stream opens a file of any length as UTF-8 without a byte order mark. Unlike Text, it leaves
// bytes that are not UTF-8 for its reader to report.
func (f File) Stream() (io.ReadCloser, diag.List) {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, diag.List{unreadable(f.Name, err)}
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(file, unicode.BOMOverride(transform.Nop)), file}, nil
}
