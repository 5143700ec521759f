package links

import (
	"cmp"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/waadmin/waadmin/internal/weburl"
)

// maxDepth is how many open elements may each declare a base.
const maxDepth = 64

func rootOf(text string) string {
	s := scanner{rest: text, isXML: true}
	for {
		switch s.next() {
		case startTag:
			return s.localName()
		case endOfText:
			return ""
		default:
		}
	}
}

func (f *finder) xml(text string, charset encoding.Encoding) {
	switch rootOf(text) {
	case "mpd":
		f.dash(text)
	case "rss", "feed", "rdf", "urlset", "sitemapindex":
		f.feed(text)
	default:
		f.charset = charset
		f.markup(text, true)
	}
}

// feed reads RSS, Atom and sitemaps, whose vocabularies are often mixed.
func (f *finder) feed(text string) {
	s := &scanner{rest: text, isXML: true}
	var bases xmlBases
	for {
		switch s.next() {
		case endOfText:
			return
		case startTag:
			f.feedElement(s, bases.open(f, s))
		case endTag:
			bases.close(s.name)
		case comment:
			f.instruction(s)
		default:
		}
	}
}

func (f *finder) feedElement(s *scanner, base weburl.URL) {
	switch s.name {
	case "image:loc", "video:thumbnail_loc", "video:content_loc", "url", "icon", "logo":
		f.addAt(base, Embed, s.content())
	case "enclosure", "media:content", "media:thumbnail", "podcast:transcript", "itunes:image":
		f.addAt(base, Embed, s.get("url")+s.get("href"))
	case "description", "content:encoded", "content", "summary":
		f.addAt(base, Embed, s.get("src"))
		f.feedMarkup(base, s.content())
	case "img":
		f.addAt(base, Embed, s.get("src"))
	case "guid", "comments":
		if text := trimSpace(s.content()); isAbsolute(text) && s.get("ispermalink") != "false" {
			f.add(Anchor, text)
		}
	default:
		if name := s.localName(); name == "link" || name == "loc" || name == "a" {
			f.feedLink(s, base)
		}
	}
}

func (f *finder) feedLink(s *scanner, base weburl.URL) {
	switch target, rel := s.get("href"), s.get("rel"); {
	case target == "":
		f.addAt(base, Anchor, s.content())
	case rel == "enclosure":
		f.addAt(base, Embed, target)
	case rel != "hub":
		f.label(f.addAt(base, Anchor, target), s.get("title"))
	}
}

// feedMarkup reads the HTML of an entry apart, so that a base in it governs nothing else.
func (f *finder) feedMarkup(base weburl.URL, text string) {
	if !strings.Contains(text, "<") {
		return
	}
	entry := finder{withText: f.withText, known: map[reference]int{}}
	entry.markup(text, false)
	for i, ref := range entry.references {
		if ref.kind != Refresh {
			f.label(f.addAt(base, ref.kind, ref.text), entry.labels[i])
		}
	}
}

// xmlBases holds the open elements that have an xml:base.
type xmlBases []xmlBase

type xmlBase struct {
	element string
	url     weburl.URL
}

// open gives the base of the element just read, or zero for the document's.
func (b *xmlBases) open(f *finder, s *scanner) weburl.URL {
	var base weburl.URL
	if n := len(*b); n > 0 {
		base = (*b)[n-1].url
	}
	if declared := s.get("xml:base"); declared != "" && len(*b) < maxDepth {
		if base = f.rebase(cmp.Or(base, f.url), declared); !s.selfClosed {
			*b = append(*b, xmlBase{s.name, base})
		}
	}
	return base
}

func (b *xmlBases) close(element string) {
	if n := len(*b); n > 0 && (*b)[n-1].element == element {
		*b = (*b)[:n-1]
	}
}
