package livesite

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	maxPageBytes   = 1 << 20
	maxTitle       = 300
	maxDescription = 2000
)

// Page is what a page says of itself, each on one line and empty if unknown.
// Language is the shortest ISO 639 code, such as "cs".
type Page struct{ Title, Description, Language string }

// Read describes the page that u leads to. What is not HTML gives an empty Page.
func (v *Visitor) Read(ctx context.Context, u weburl.URL) (Page, error) {
	hops, err := v.visit(ctx, u, plan{timeout: v.timeout(readTimeout), maxBody: maxPageBytes})
	if err != nil {
		return Page{}, fmt.Errorf("read %s: %w", u, err)
	}
	return hops.last().page, nil
}

func (h head) page(header http.Header) Page {
	m := h.meta
	title := cmp.Or(h.title, m["og:site_name"], m["og:title"], m["dc.title"], m["dcterms.title"])
	description := cmp.Or(
		m["description"], m["og:description"], m["dc.description"], m["dcterms.description"],
	)
	return Page{
		Title:       shorten(title, maxTitle),
		Description: shorten(description, maxDescription),
		Language: firstLanguage(h.lang, h.xmlLang, m["content-language"],
			header.Get("Content-Language"), m["dc.language"], m["dcterms.language"], m["og:locale"]),
	}
}

// oneLine leaves only what can be seen, with single spaces between the words.
func oneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control),
			strings.ContainsRune("\u00ad\u200b\ufeff\ufffd", r):
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

func shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	return strings.TrimSpace(string(runes[:most-1])) + "…"
}

// mendedLanguages maps countries that are often given for their languages, and
// that are no language's code.
var mendedLanguages = map[string]string{
	"cz": "cs", "dk": "da", "gr": "el", "jp": "ja", "ua": "uk",
}

func firstLanguage(tags ...string) string {
	for _, tag := range tags {
		code := strings.ToLower(tag)
		if end := strings.IndexAny(code, "-_,; "); end >= 0 {
			code = code[:end]
		}
		// A whole tag is parsed so that a librarian's "cze" is known too.
		parsed, err := language.Parse(cmp.Or(mendedLanguages[code], code))
		base, _, _ := parsed.Raw()
		if code = base.String(); err == nil && code != "und" && code != "mul" && code != "zxx" {
			return code
		}
	}
	return ""
}
