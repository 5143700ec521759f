package browser

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The bytes of one generation, and roughly what a reply takes beyond its body.
const stashWeight, replyWeight = 64 << 20, 2 << 10

// stash holds the latest replies, so that a site's pages load their styles and scripts
// from its server once, and the ranges of a video come from one download.
type stash struct {
	mu         sync.Mutex
	young, old map[stashKey]*stashed
	weight     int64
}

type stashKey struct {
	group int
	url   weburl.URL
	// origin is the request's, on which a reply's leave to use it may depend.
	origin string
}

type stashed struct {
	// ready is closed when the first request has ended. Only a reply to share has a status then.
	ready chan struct{}
	reply Reply
}

// before puts the stash in front of a page's fetch.
func (s *stash) before(group int, fetch Fetch) Fetch {
	return func(ctx context.Context, r Request) (Reply, error) {
		if r.Method != http.MethodGet || r.Document {
			return fetch(ctx, r)
		}
		key := stashKey{group, r.URL, r.Header.Get("Origin")}
		entry, isNew := s.find(key)
		if isNew {
			return s.fill(ctx, key, entry, r, fetch)
		}
		select {
		case <-entry.ready:
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
		if entry.reply.Status == 0 {
			return fetch(ctx, r)
		}
		return entry.reply, nil
	}
}

func (s *stash) find(key stashKey) (entry *stashed, isNew bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.young == nil || s.weight >= stashWeight {
		s.young, s.old, s.weight = map[stashKey]*stashed{}, s.young, 0
	}
	if entry = cmp.Or(s.young[key], s.old[key]); entry == nil {
		entry, isNew = &stashed{ready: make(chan struct{})}, true
	}
	s.young[key] = entry
	return entry, isNew
}

func (s *stash) fill(
	ctx context.Context, key stashKey, entry *stashed, r Request, fetch Fetch,
) (Reply, error) {
	defer close(entry.ready)
	reply, err := fetch(ctx, r)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil || !mayShare(r, reply) {
		delete(s.young, key)
		delete(s.old, key)
		return reply, err
	}
	entry.reply = Reply{reply.Status, without(reply.Header, "Set-Cookie"), reply.Body}
	s.weight += reply.Body.Size() + replyWeight
	return reply, nil
}

// mayShare leaves out data, which a click may change.
func mayShare(r Request, reply Reply) bool {
	kind := links.MediaType(reply.Header.Get("Content-Type"))
	isData := strings.HasSuffix(kind, "json") || kind == "text/html" || kind == "text/plain"
	// Many sites answer for a missing icon with a page, or an error.
	return r.URL.RequestURI() == "/favicon.ico" || reply.Status == http.StatusNotFound ||
		reply.Status == http.StatusOK && (r.Media || !isData)
}
