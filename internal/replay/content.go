package replay

import (
	"bufio"
	"bytes"
	"net/http"
	"strings"

	"golang.org/x/net/html/charset"
)

// chooseRewriter picks by the media type and by how the page uses the capture.
// Servers label scripts and images as HTML, and style sheets as anything.
func (re *reply) chooseRewriter(r *http.Request, page Page, links linker) error {
	const sniffed = 512
	start, err := re.body.Peek(sniffed)
	if err := ignoreEOF(err); err != nil {
		return err
	}
	m := page.Modifier
	if re.header.Get("Content-Type") == "" && !m.IsEmbed() {
		re.header.Set("Content-Type", mediaType(http.DetectContentType(start)))
	}
	kind := mediaType(re.header.Get("Content-Type"))
	isScript := strings.HasSuffix(kind, "script")
	switch isXML := kind == "application/xhtml+xml"; {
	case (kind == "text/html" || isXML) && !m.IsEmbed():
		re.rewrite = newHTMLRewriter(r, page, links, isXML).rewrite
	case page.Proxied || page.Document.Status == http.StatusPartialContent:
		return nil
	case kind == "text/css" || m == Stylesheet:
		re.rewrite = func(out *bufio.Writer, in *bufio.Reader) error {
			return rewriteCSS(out, in, links)
		}
	case m == Script && (isScript || !strings.HasSuffix(kind, "json")) || isScript && m == Embed:
		re.renameCallback(page)
		re.rewrite = func(out *bufio.Writer, in *bufio.Reader) error {
			return rewriteJS(out, in, links, page.Capture.URL.String())
		}
	case strings.HasSuffix(kind, "mpegurl") || bytes.HasPrefix(start, []byte("#EXTM3U")):
		re.rewrite = links.rewriteHLS
	case kind == "application/dash+xml":
		re.rewrite = links.rewriteDASH
	default:
		return nil
	}
	re.header.Del("Content-Length")
	re.header.Del("Content-Range")
	return re.convertUTF16(kind)
}

// IsWindow is false where the browser says that it is filling a frame or
// answering a script. It says so only to secure sites and to localhost.
func IsWindow(r *http.Request) bool {
	destination := r.Header.Get("Sec-Fetch-Dest")
	return destination == "" || destination == "document"
}

// convertUTF16 handles the one charset in which markup is not ASCII.
func (re *reply) convertUTF16(kind string) error {
	start, _ := re.body.Peek(2)
	var label string
	switch {
	case bytes.HasPrefix(start, []byte("\xff\xfe")):
		label = "utf-16le"
	case bytes.HasPrefix(start, []byte("\xfe\xff")):
		label = "utf-16be"
	default:
		return nil
	}
	converted, err := charset.NewReaderLabel(label, re.body)
	re.body = bufio.NewReader(converted)
	re.header.Set("Content-Type", kind+"; charset=utf-8")
	return err
}

func mediaType(contentType string) string {
	if end := strings.IndexAny(contentType, ";, "); end >= 0 {
		contentType = contentType[:end]
	}
	return strings.ToLower(contentType)
}
