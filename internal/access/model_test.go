package access_test

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/weburl"
)

// place is an address as lists of words, in which no spelling can go wrong.
type place struct {
	labels   []string // From below the top-level domain down.
	port     string
	segments []string
	query    string
}

// The words are few, and the start of each other.
func drawPlace(t *rapid.T) place {
	word := rapid.SampledFrom([]string{"a", "a", "č", "ab"})
	return place{
		labels:   rapid.SliceOfN(word, 1, 2).Draw(t, "labels"),
		port:     rapid.SampledFrom([]string{"", "", "", "8080"}).Draw(t, "port"),
		segments: rapid.SliceOfN(word, 0, 2).Draw(t, "segments"),
		query:    rapid.SampledFrom([]string{"", "", "?p=1"}).Draw(t, "query"),
	}
}

// drawNear often stays inside p, where two random places would seldom meet.
func (p place) drawNear(t *rapid.T) place {
	other := drawPlace(t)
	deeper := slices.Concat(p.segments, other.segments)
	return rapid.SampledFrom([]place{
		{p.labels, p.port, deeper, other.query},
		{p.labels, other.port, p.segments, other.query},
		{p.labels, p.port, other.segments, other.query},
		{slices.Concat(p.labels, other.labels[:1]), other.port, p.segments, p.query},
		p, other,
	}).Draw(t, "near")
}

func (p place) spell(t *rapid.T) string {
	pick := func(ways ...string) string { return rapid.SampledFrom(ways).Draw(t, "spelling") }
	scheme, ownPort, _ := strings.Cut(pick("http 80", "HTTPS 443"), " ")
	address := scheme + "://" + pick("", "a.cz@", "u:p@") + pick("", "www.", "WWW2.")
	for _, l := range slices.Backward(p.labels) {
		ascii := strings.ReplaceAll(l, "č", "xn--bea")
		address += pick(l, strings.ToUpper(l), ascii, escaped(l), decomposed(l)) + pick(".", "。")
	}
	address += pick("cz", "CZ", "cz.")
	if p.port == "" {
		address += pick("", ":", ":"+ownPort)
	} else {
		address += pick(":", ":0") + p.port
	}
	for _, s := range p.segments {
		twice := strings.ReplaceAll(escaped(s), "%", "%25")
		address += pick("/", "//", `\`, "/./", "/x/../", "/x/%2E%2e/") +
			pick(s, strings.ReplaceAll(s, "a", "A"), escaped(s), twice)
	}
	query := pick(p.query, strings.ToUpper(p.query), strings.ReplaceAll(p.query, "1", "%31"))
	return address + pick("", "/", "/.") + query + pick("", "#a")
}

func escaped(word string) (text string) {
	for _, b := range []byte(word) {
		text += fmt.Sprintf("%%%02x", b)
	}
	return text
}

func decomposed(word string) string { return strings.ReplaceAll(word, "č", "c\u030c") }

// area is the model's scope.
type area struct {
	place
	kind weburl.ScopeKind
}

// areaAround drops what the kind does not look at, as the forms demand.
func areaAround(t *rapid.T, p place) area {
	a := area{p, rapid.SampledFrom(weburl.ScopeKinds()).Draw(t, "kind")}
	if a.kind != weburl.Page {
		a.query = ""
	}
	if a.kind == weburl.Host || a.kind == weburl.Domain {
		a.segments = nil
	}
	return a
}

func startsWith(words, start []string) bool {
	return len(words) >= len(start) && slices.Equal(words[:len(start)], start)
}

func (a area) holds(p place) bool {
	if a.kind == weburl.Domain {
		return startsWith(p.labels, a.labels) && (a.port == "" || a.port == p.port)
	}
	samePage := slices.Equal(a.segments, p.segments) && a.query == p.query
	return slices.Equal(a.labels, p.labels) && a.port == p.port &&
		startsWith(p.segments, a.segments) && (a.kind != weburl.Page || samePage)
}

// closes reaches further than holds: a port or a query that the area does not
// name is no way around it.
func (a area) closes(p place) bool {
	if a.port == "" {
		p.port = ""
	}
	if a.query == "" {
		p.query = ""
	}
	return a.holds(p)
}
