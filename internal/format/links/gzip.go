package links

import (
	"bytes"
	"compress/gzip"
	"io"
)

// maxExpanded is the size that the sitemap protocol allows.
const maxExpanded = 50 << 20

// gzipped expands a file only once its start shows that it is worth reading.
func (f *finder) gzipped(doc Document) {
	r, err := gzip.NewReader(bytes.NewReader(doc.Body))
	if err != nil {
		return
	}
	// What comes before an error is as good as any.
	doc.Body, _ = io.ReadAll(io.LimitReader(r, sniffLength))
	start := opening(doc)
	if isGzip(doc.Body) || !isFeedOrSitemap(start) && !isList(start) && rootOf(start) != "svg" {
		return
	}
	whole := io.MultiReader(bytes.NewReader(doc.Body), r)
	doc.Body, _ = io.ReadAll(io.LimitReader(whole, maxExpanded))
	doc.ContentType = "text/plain"
	f.body(doc)
}
