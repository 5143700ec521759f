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
	isEmbed := page.Modifier == Image || page.Modifier == Script || page.Modifier == Stylesheet
	if re.header.Get("Content-Type") == "" && !isEmbed {
		re.header.Set("Content-Type", mediaType(http.DetectContentType(start)))
	}
	kind := mediaType(re.header.Get("Content-Type"))
	switch isXML := kind == "application/xhtml+xml"; {
	case kind == "text/css" || page.Modifier == Stylesheet:
		re.send = func(out *bufio.Writer, body *bufio.Reader) error {
			return rewriteCSS(out, body, links)
		}
	case (kind == "text/html" || isXML) && !isEmbed:
		rewriter := &htmlRewriter{
			links: links, modifier: page.Modifier.ofLinks(), isXML: isXML, script: scriptTag(page),
		}
		// A banner that is not well-formed would stop an XHTML page from showing.
		if page.Modifier != Frame && isWindow(r) && !isXML {
			rewriter.banner = string(page.Banner)
		}
		re.send = rewriter.rewrite
	default:
		return nil
	}
	re.header.Del("Content-Length")
	re.header.Del("Content-Range")
	return re.convertUTF16(start, kind)
}

// isWindow is false where the browser says that it is filling a frame or
// answering a script. It says so only to secure sites and to localhost.
func isWindow(r *http.Request) bool {
	destination := r.Header.Get("Sec-Fetch-Dest")
	return destination == "" || destination == "document"
}

// convertUTF16 handles the one charset in which markup is not ASCII.
func (re *reply) convertUTF16(start []byte, kind string) error {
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
