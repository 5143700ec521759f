// Package links finds the addresses that HTML, SVG and CSS refer to.
package links

import (
	"mime"
	"net/http"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// MaxLength is the longest address that is reported. Few servers take more.
	MaxLength = 8 << 10
	// maxTotal bounds the bytes of all the addresses of one document.
	maxTotal = 8 << 20
)

// Kind is what a browser does with an address.
type Kind uint8

// The kinds of link.
const (
	// Anchor is followed when the reader clicks it.
	Anchor Kind = iota
	// Embed is loaded to show the document.
	Embed
	// Refresh replaces the document.
	Refresh
	// Guess is a string in a script or in data that only looks like an address.
	Guess
)

// Link is an http or https address that a document refers to.
type Link struct {
	URL  weburl.URL
	Kind Kind
	// Text is what the reader sees of the link, if Document.WithText asks for it.
	Text string
}

// Document is a reply's body, without its content encoding.
type Document struct {
	URL         weburl.URL
	ContentType string
	Body        []byte
	// Header may hold links of its own, whatever the type of the body.
	Header http.Header
	// WithText asks for Link.Text.
	WithText bool
}

// Searchable reports whether a body of this type can hold links.
func Searchable(contentType string) bool {
	media := MediaType(contentType)
	return media == "" || media == "text/css" || isMarkup(media)
}

// MediaType is a Content-Type without its parameters, or empty if it is garbled.
func MediaType(contentType string) string {
	if end := strings.IndexAny(contentType, ";, "); end >= 0 {
		contentType = contentType[:end]
	}
	media, _, err := mime.ParseMediaType(contentType)
	if err != nil || !strings.Contains(media, "/") {
		return ""
	}
	return media
}

func isMarkup(media string) bool {
	return media == "text/html" || media == "application/xhtml+xml" || media == "image/svg+xml"
}

// Find lists a document's links in their order, each once.
func Find(doc Document) []Link {
	media := MediaType(doc.ContentType)
	if media == "" {
		media = MediaType(http.DetectContentType(doc.Body))
	}
	if media == "text/plain" && strings.HasSuffix(doc.URL.Path(), ".css") {
		media = "text/css"
	}
	f := finder{known: map[reference]bool{}}
	switch {
	case media == "text/css":
		text, _ := decode(doc, cssCharset)
		f.css(string(text))
		return f.resolve(doc.URL, nil)
	case isMarkup(media):
		text, charset := decode(doc, markupCharset)
		f.markup(text, media != "text/html")
		return f.resolve(doc.URL, charset)
	}
	return nil
}

// reference is a link as the document spells it.
type reference struct {
	text string
	kind Kind
}

// finder gathers references first, since a base element also governs those before it.
type finder struct {
	base       string
	references []reference
	known      map[reference]bool
}

func (f *finder) add(kind Kind, text string) {
	text, _, _ = strings.Cut(strings.Trim(text, space), "#")
	ref := reference{text, kind}
	if text != "" && len(text) <= MaxLength && !f.known[ref] {
		f.known[ref] = true
		f.references = append(f.references, ref)
	}
}

func (f *finder) resolve(base weburl.URL, charset encoding.Encoding) []Link {
	if f.base != "" {
		if declared, err := base.Resolve(f.base); err == nil {
			base = declared
		}
	}
	var found []Link
	known := make(map[Link]bool, len(f.references))
	total := 0
	for _, ref := range f.references {
		u, err := base.Resolve(encodeQuery(ref.text, charset))
		link, size := Link{URL: u, Kind: ref.kind}, len(u.Host())+len(u.RequestURI())
		if total += size; total > maxTotal {
			break
		}
		if err == nil && size <= MaxLength && !known[link] {
			known[link] = true
			found = append(found, link)
		}
	}
	return found
}
