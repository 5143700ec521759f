package links

import (
	"strings"

	"golang.org/x/text/encoding"

	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// maxTotal bounds the bytes of all the addresses of one document.
	maxTotal = 8 << 20
	// maxReferences bounds their number.
	maxReferences = 200_000
	// maxSpent bounds the work of resolving them, which grows with the length of the base.
	maxSpent = 32 << 20
)

// reference is a link as the document spells it.
type reference struct {
	text string
	kind Kind
}

// finder gathers references first, since a base element also governs those before it.
type finder struct {
	url, page weburl.URL
	base      string
	// charset is that of queries, or nil for UTF-8.
	charset  encoding.Encoding
	withText bool

	references []reference
	labels     []string
	known      map[reference]int
	// spent counts the bytes that were parsed to resolve addresses.
	spent int
}

// add notes a reference, and gives its index or -1.
func (f *finder) add(kind Kind, text string) int {
	text, _, _ = strings.Cut(trimSpace(text), "#")
	if text == "" || len(text) > MaxLength {
		return -1
	}
	if i, ok := f.known[reference{text, kind}]; ok {
		return i
	}
	if len(f.references) == maxReferences {
		return -1
	}
	// A part of the body would keep all of it in memory.
	ref := reference{strings.Clone(text), kind}
	f.known[ref] = len(f.references)
	f.references = append(f.references, ref)
	f.labels = append(f.labels, "")
	return len(f.references) - 1
}

// addAt is add for a reference with a base of its own. A zero base is the document's.
func (f *finder) addAt(base weburl.URL, kind Kind, text string) int {
	if base.IsZero() {
		return f.add(kind, text)
	}
	if text = trimSpace(text); text == "" {
		return -1
	}
	return f.add(kind, f.rebase(base, text).String())
}

// rebase resolves text while the document's allowance lasts, or else gives the zero URL.
func (f *finder) rebase(base weburl.URL, text string) weburl.URL {
	if f.exhausted() {
		return weburl.URL{}
	}
	f.spent += len(base.Hostname()) + len(base.RequestURI()) + len(text)
	u, _ := base.Resolve(text)
	return u
}

func (f *finder) exhausted() bool { return f.spent > maxSpent }

func (f *finder) links() []Link {
	base := f.url
	if f.base != "" {
		if declared, err := base.Resolve(f.base); err == nil {
			base = declared
		}
	}
	var found []Link
	known := make(map[Link]int, len(f.references))
	total := 0
	f.spent = 0
	for i, ref := range f.references {
		u := f.rebase(base, encodeQuery(ref.text, f.charset))
		link, size := Link{URL: u, Kind: ref.kind}, len(u.Host())+len(u.RequestURI())
		if total += size; total > maxTotal {
			break
		}
		if u.IsZero() || size > MaxLength {
			continue
		}
		at, ok := known[link]
		if !ok {
			at, known[link] = len(found), len(found)
			found = append(found, link)
		}
		found[at].Text = joinLabels(found[at].Text, f.labels[i])
	}
	return found
}
