// Package extract takes the text out of HTML, plain text and PDF.
package extract

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/waadmin/waadmin/internal/format/links"
)

const (
	// MaxText is how many bytes of a document's text are kept.
	MaxText   = 1_000_000
	maxTitle  = 300
	maxMarkup = 16 << 20
)

// Kind is a kind of document that has text.
type Kind string

// The kinds.
const (
	HTML  Kind = "html"
	Plain Kind = "text"
	PDF   Kind = "pdf"
)

// Kinds lists them.
func Kinds() []Kind { return []Kind{HTML, PDF, Plain} }

// KindOf is empty for a media type without text.
func KindOf(mediaType string) Kind {
	return map[string]Kind{
		"text/html": HTML, "application/xhtml+xml": HTML, "text/plain": Plain,
		"application/pdf": PDF, "application/x-pdf": PDF,
	}[mediaType]
}

// Text is in UTF-8, with single spaces and no control characters.
type Text struct{ Title, Body string }

func tidy(text string, limit int) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}) {
		if out.Len() >= limit {
			break
		} else if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word[:min(len(word), limit-out.Len())])
	}
	return strings.ToValidUTF8(out.String(), "")
}

// Markup reads HTML or plain text, in the charset in which a browser would show it.
func Markup(kind Kind, contentType string, body io.Reader) (Text, error) {
	content, err := io.ReadAll(io.LimitReader(body, maxMarkup))
	if err != nil || contentType == "" &&
		!strings.HasPrefix(http.DetectContentType(content), "text/") {
		return Text{}, err
	}
	content = links.Markup(links.Document{ContentType: contentType, Body: content})
	if kind == Plain {
		return Text{Body: tidy(string(content), MaxText)}, nil
	}
	title, text := readHTML(html.NewTokenizer(bytes.NewReader(content)))
	return Text{tidy(title, maxTitle), tidy(text, MaxText)}, nil
}

func readHTML(tokens *html.Tokenizer) (title, _ string) {
	var body strings.Builder
	var opened string
	var templates, drawings int
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		parent := opened
		opened = ""
		if kind == html.TextToken {
			if parent == "title" && drawings == 0 {
				title = cmp.Or(title, string(tokens.Text()))
			} else if !isHidden(parent) && templates == 0 {
				body.Write(tokens.Text())
			}
			continue
		}
		name, _ := tokens.TagName()
		step := map[html.TokenType]int{html.StartTagToken: 1, html.EndTagToken: -1}[kind]
		switch string(name) {
		case "template":
			templates = max(templates+step, 0)
		case "svg":
			drawings = max(drawings+step, 0)
		}
		switch kind {
		case html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
		case html.StartTagToken:
			opened = string(name)
		}
		if name != nil && !isInline(string(name)) {
			body.WriteByte(' ')
		}
	}
	return title, body.String()
}

func isHidden(name string) bool {
	switch name {
	case "script", "style", "title", "noscript", "iframe", "noembed", "noframes":
		return true
	}
	return false
}

// isInline is true for the elements that may stand within a word.
func isInline(name string) bool {
	switch name {
	case "a", "abbr", "b", "big", "code", "em", "font", "i", "mark", "s", "small", "span",
		"strong", "sub", "sup", "tt", "u", "wbr":
		return true
	}
	return false
}
