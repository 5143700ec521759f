package livesite

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

// head is what a document says of itself. Where it says a thing twice, the first counts.
type head struct {
	title, lang, xmlLang string
	// meta holds contents by name, property or http-equiv, in lower case.
	meta map[string]string
	// metas has every one in order, as a name and a content, and scripts the JSON-LD.
	metas   [][2]string
	scripts [][]byte
	// baseTag and refreshTag are markup, which package links knows how to resolve.
	baseTag, refreshTag string
}

// readHead goes through the whole document, since broken pages have their title anywhere.
func readHead(markup []byte) head {
	h := head{meta: map[string]string{}}
	z := html.NewTokenizer(bytes.NewReader(markup))
	hidden := 0
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		if kind == html.TextToken || kind == html.CommentToken || kind == html.DoctypeToken {
			continue
		}
		tag := z.Token()
		if kind == html.SelfClosingTagToken {
			z.NextIsNotRawText()
		}
		switch hides := tag.Data == "svg" || tag.Data == "math" || tag.Data == "template"; {
		case hides && kind == html.StartTagToken:
			hidden++
		case hides && kind == html.EndTagToken:
			hidden = max(hidden-1, 0)
		case hidden > 0 || kind == html.EndTagToken:
		case tag.Data == "title" && kind == html.StartTagToken:
			if z.Next() == html.TextToken {
				h.title = cmp.Or(h.title, titleText(z.Text()))
			}
		case tag.Data == "script" && links.MediaType(attribute(tag, "type")) == "application/ld+json":
			if z.Next() == html.TextToken {
				h.scripts = append(h.scripts, bytes.Clone(z.Raw()))
			}
		default:
			h.note(tag)
		}
	}
	return h
}

// titleText stops where the rest of the page follows a title that was never closed.
func titleText(text []byte) string {
	if end := afterTitle.FindIndex(text); end != nil {
		text = text[:end[0]]
	}
	return oneLine(string(text))
}

var (
	afterTitle = regexp.MustCompile(`(?i)</head>|<(meta|link|body)\s+[\w-]+=`)
	// A notice of a move waits a few seconds. A page that waits longer is there to be read.
	promptRefresh = regexp.MustCompile(`^\s*0*[0-5](\.\d*)?[;,\s]`)
)

func (h *head) note(tag html.Token) {
	switch tag.Data {
	case "html":
		h.lang = cmp.Or(h.lang, attribute(tag, "lang"))
		h.xmlLang = cmp.Or(h.xmlLang, attribute(tag, "xml:lang"))
	case "base":
		if attribute(tag, "href") != "" {
			h.baseTag = cmp.Or(h.baseTag, tag.String())
		}
	case "meta":
		content := attribute(tag, "content")
		for _, key := range []string{"name", "property", "http-equiv"} {
			name := strings.ToLower(attribute(tag, key))
			if name != "" {
				h.meta[name] = cmp.Or(h.meta[name], oneLine(content))
				h.metas = append(h.metas, [2]string{name, content})
			}
			if key == "http-equiv" && name == "refresh" && promptRefresh.MatchString(content) {
				h.refreshTag = cmp.Or(h.refreshTag, tag.String())
			}
		}
	}
}

func attribute(tag html.Token, key string) string {
	for _, a := range tag.Attr {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

// refreshTarget is the other page that promptly replaces the one at u, if any.
func (h head) refreshTarget(u weburl.URL) weburl.URL {
	tags := links.Document{
		URL: u, ContentType: "text/html; charset=utf-8", Body: []byte(h.baseTag + h.refreshTag),
	}
	for _, link := range links.Find(tags) {
		if link.Kind == links.Refresh && link.URL != u {
			return link.URL
		}
	}
	return weburl.URL{}
}
