// Package links finds the addresses that a document refers to.
package links

import (
	"net/http"

	"github.com/waadmin/waadmin/internal/weburl"
)

// MaxLength is the longest address that is reported. Few servers take more.
const MaxLength = 8 << 10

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
	// Page is the page that loaded a script or JSON, if that is known. Browsers
	// resolve most addresses in those against the page.
	Page weburl.URL
}

// Find lists a document's links in their order, each once.
func Find(doc Document) []Link {
	f := finder{url: doc.URL, withText: doc.WithText, known: map[reference]int{}}
	f.header(doc.Header)
	f.body(doc)
	return f.links()
}

func (f *finder) body(doc Document) {
	switch formatOf(doc) {
	case formatHTML:
		text, charset := decode(doc, markupCharset)
		f.charset = charset
		f.markup(view(text), false)
	case formatXML:
		text, charset := decode(doc, markupCharset)
		f.xml(view(text), charset)
	case formatCSS:
		text, _ := decode(doc, cssCharset)
		f.css(view(text))
	case formatScript:
		f.page = doc.Page
		f.script(plainText(doc))
	case formatJSON:
		f.page = doc.Page
		f.json(plainText(doc))
	case formatManifest:
		f.manifest(plainText(doc))
	case formatList:
		f.list(doc)
	case formatGzip:
		f.gzipped(doc)
	case formatNone:
	}
}
