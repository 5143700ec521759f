package native

import "github.com/waadmin/waadmin/internal/weburl"

// The bytes of one generation, and roughly what a reply and a link take beyond their text.
const (
	recentWeight = 3 << 20
	replyWeight  = 512
	linkWeight   = 128
)

// recent remembers the latest replies, so that seeds which want the same
// address can each count it and follow its links with one fetch between them.
// A reply that is forgotten costs only a second fetch.
type recent struct {
	young, old map[weburl.URL]*outcome
	weight     int
}

func (r *recent) get(u weburl.URL) *outcome {
	if o := r.young[u]; o != nil {
		return o
	}
	return r.old[u]
}

func (r *recent) put(u weburl.URL, o outcome) {
	if r.young == nil || r.weight >= recentWeight {
		r.young, r.old, r.weight = map[weburl.URL]*outcome{}, r.young, 0
	}
	o.shared = true
	r.young[u] = &o
	r.weight += replyWeight + len(u.RequestURI())
	for _, l := range o.links {
		r.weight += linkWeight + len(l.url.RequestURI())
	}
}
