package links_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/links"
)

// BenchmarkFind reads the library reference of Debian's package python3.11-doc.
func BenchmarkFind(b *testing.B) {
	names, err := filepath.Glob("/usr/share/doc/python3.11/html/library/*.html")
	require.NoError(b, err)
	require.NotEmpty(b, names, "install python3.11-doc")
	var docs []links.Document
	size := 0
	for _, name := range names {
		body, err := os.ReadFile(name)
		require.NoError(b, err)
		docs, size = append(docs, document("text/html", string(body))), size+len(body)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, doc := range docs {
			links.Find(doc)
		}
	}
}
