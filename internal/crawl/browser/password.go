package browser

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
)

// shortestPassword is the least that can be told from other text.
const shortestPassword = 4

// passwordGuard knows the passwords that a person has typed, so that none is stored.
type passwordGuard struct {
	mu    sync.Mutex
	typed []string
	// filled says that a field held one when the person last acted.
	filled bool
}

func (g *passwordGuard) look(ctx context.Context, t *tab) {
	var values []string
	for _, frame := range t.frames(ctx) {
		found, _ := inFrame[[]string](ctx, frame, call("passwords")) // A frame may have gone.
		values = append(values, found...)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.filled = len(values) > 0
	for _, value := range values {
		// What it was a letter ago is no password.
		g.typed = append(slices.DeleteFunc(slices.Clone(g.typed), func(earlier string) bool {
			return strings.HasPrefix(value, earlier)
		}), value)
	}
}

// before marks each request. A site may send a password hashed, so no body is to be kept
// that goes while a field holds one.
func (g *passwordGuard) before(fetch Fetch) Fetch {
	return func(ctx context.Context, r Request) (Reply, error) {
		g.mu.Lock()
		r.Passwords, r.Withheld = g.typed, g.filled && len(r.Body) > 0
		g.mu.Unlock()
		return fetch(ctx, r)
	}
}

// purge drops the cookies and the storage in which a careless site has put a password.
func (g *passwordGuard) purge(state crawl.State) crawl.State {
	g.mu.Lock()
	defer g.mu.Unlock()
	holdsOne := func(_, value string) bool {
		return slices.ContainsFunc(g.typed, func(password string) bool {
			return len(password) >= shortestPassword &&
				slices.ContainsFunc(scrub.Spellings(password), func(spelling string) bool {
					return strings.Contains(value, spelling)
				})
		})
	}
	state.Cookies = slices.DeleteFunc(state.Cookies, func(c crawl.Cookie) bool {
		return holdsOne(c.Name, c.Value)
	})
	for _, storage := range state.Storage {
		maps.DeleteFunc(storage.Local, holdsOne)
		maps.DeleteFunc(storage.Session, holdsOne)
	}
	return state
}
