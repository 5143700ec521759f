// Package hollow tells a page that has content from one that only stands in its place.
package hollow

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Page is what a reader sees of some HTML.
type Page struct {
	Title string
	// Text is all of it. Prose lacks links, buttons, quotations and what is folded away.
	Text  string
	prose string
	// headings are the title and the main headings.
	headings []string
	// links holds each link's words and address, and buttons each button's words.
	links, buttons []string
	// code is the addresses of scripts and frames, the names of elements, and any noscript text.
	code string

	scripted, emptyApp, hasPicture, hasFrame, asksPassword, takesMessage bool
	// Refreshes says that it leads on to another page by itself, and Jumps that a script does so.
	Refreshes, Jumps bool
}

// MaxBytes is as much of a page as is worth reading.
const MaxBytes = 512 << 10

var (
	appRoot = regexp.MustCompile(`^(root|app|__next|__nuxt|___gatsby)$`)
	jump    = regexp.MustCompile(`\blocation(\.href)?\s*=[^=]|\blocation\.(replace|assign)\(`)
)

// Read takes HTML in UTF-8.
func Read(markup []byte) Page {
	var r reader
	// A page too deep to parse is one of which nothing can be told.
	if document, err := html.Parse(bytes.NewReader(markup)); err != nil {
		r.hasFrame = true
	} else {
		r.walk(document, false)
	}
	r.Text, r.prose = tidy(r.all.String()), tidy(r.own.String())
	r.code = strings.ToLower(r.names.String())
	return r.Page
}

// AsShown takes a browser's text in place of that in the HTML.
func (p Page) AsShown(text string) Page {
	p.Text, p.prose, p.emptyApp, p.code = tidy(text), tidy(text), false, ""
	return p
}

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

type reader struct {
	Page
	all, own, names strings.Builder
}

func (r *reader) walk(n *html.Node, aside bool) {
	if n.Type == html.TextNode {
		if r.all.WriteString(n.Data); !aside {
			r.own.WriteString(n.Data)
		}
		return
	}
	if n.Type == html.ElementNode && !r.enter(n) {
		return
	}
	start := r.all.Len()
	for child := range n.ChildNodes() {
		r.walk(child, aside || isAside(n))
	}
	r.leave(n, start)
}

var (
	asides = strings.Fields("a button code q blockquote pre samp kbd option")
	inline = strings.Fields("a b i em strong span small u mark abbr")
)

func isAside(n *html.Node) bool {
	isOpen := func(a html.Attribute) bool { return a.Key == "open" }
	return slices.Contains(asides, n.Data) ||
		n.Data == "details" && !slices.ContainsFunc(n.Attr, isOpen)
}

// enter reports whether the element's text is seen.
func (r *reader) enter(n *html.Node) bool {
	r.names.WriteString(attribute(n, "id") + " " + attribute(n, "class") + " ")
	switch n.Data {
	case "script":
		r.scripted = r.scripted || !strings.Contains(attribute(n, "type"), "json")
		r.Jumps = r.Jumps || n.FirstChild != nil && jump.MatchString(n.FirstChild.Data)
		r.names.WriteString(attribute(n, "src") + " ")
		return false
	case "title", "noscript":
		if n.FirstChild != nil && n.Data == "noscript" {
			r.names.WriteString(n.FirstChild.Data + " ")
		} else if n.FirstChild != nil && r.Title == "" {
			r.Title = tidy(n.FirstChild.Data)
			r.headings = append(r.headings, r.Title)
		}
		return false
	case "iframe", "frame", "object", "embed":
		r.hasFrame = true
		r.names.WriteString(attribute(n, "src") + " ")
		return false
	case "img", "svg", "video", "audio":
		r.hasPicture = true
		return false
	case "textarea":
		r.takesMessage = true
	case "style", "template":
		return false
	case "meta":
		r.Refreshes = r.Refreshes || strings.EqualFold(attribute(n, "http-equiv"), "refresh") &&
			strings.Contains(strings.ToLower(attribute(n, "content")), "url")
	case "input":
		kind := strings.ToLower(attribute(n, "type"))
		if r.asksPassword = r.asksPassword || kind == "password"; kind == "submit" || kind == "button" {
			r.buttons = append(r.buttons, attribute(n, "value"))
		}
	}
	return true
}

func (r *reader) leave(n *html.Node, start int) {
	text := func() string { return tidy(r.all.String()[start:min(r.all.Len(), start+300)]) }
	switch {
	case n.Data == "a" && attribute(n, "href") != "":
		r.links = append(r.links, text()+" "+attribute(n, "href"))
		r.buttons = append(r.buttons, text())
	case n.Data == "button":
		r.buttons = append(r.buttons, text())
	case n.Data == "h1", n.Data == "h2" && len(r.headings) < 3:
		r.headings = append(r.headings, text())
	case n.Data == "app-root" || appRoot.MatchString(attribute(n, "id")):
		r.emptyApp = r.emptyApp || len(text()) < 30
	}
	if !slices.Contains(inline, n.Data) {
		r.all.WriteByte(' ')
		r.own.WriteString(" ¶ ")
	}
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
