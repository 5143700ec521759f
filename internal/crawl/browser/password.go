package browser

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
)

const (
	// shortestPassword is the least that can be told from other text.
	shortestPassword = 4
	// quickLook is how long a request waits to hear whether its page holds a password.
	quickLook = 2 * time.Second
)

// passwordGuard knows the passwords that a person has typed, so that none is stored.
type passwordGuard struct {
	mu    sync.Mutex
	typed []string
	// filled says that a field held one when the person last acted, and its page is still there.
	filled bool
	// sent says that a body which may have held it has been answered since.
	sent bool
}

// passwords gives what a tab's password fields hold. It is not sure of a page that is stuck.
func (t *tab) passwords(ctx context.Context) (values []string, sure bool) {
	for _, frame := range t.frames(ctx) {
		found, _ := inFrame[[]string](ctx, frame, call("passwords")) // A frame may have gone.
		values = append(values, found...)
	}
	return values, ctx.Err() == nil
}

func (g *passwordGuard) look(ctx context.Context, t *tab) {
	values, sure := t.passwords(ctx)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.filled, g.sent = len(values) > 0 || g.filled && !sure, false
	for _, value := range values {
		// What it was a letter ago is no password.
		g.typed = append(slices.DeleteFunc(slices.Clone(g.typed), func(earlier string) bool {
			return strings.HasPrefix(value, earlier)
		}), value)
	}
}

// leavePage notes that the fields have gone with their page.
func (g *passwordGuard) leavePage() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.filled = false
}

// before marks each request. A site may send a password hashed, so no body is to be kept
// that goes while a field holds one.
func (g *passwordGuard) before(fetch Fetch, shown func() *tab) Fetch {
	return func(ctx context.Context, r Request) (Reply, error) {
		g.mu.Lock()
		typed, suspect, sent := g.typed, g.filled && len(r.Body) > 0, g.sent
		g.mu.Unlock()
		// A script may empty the field before it sends the password, so the first body always counts.
		r.Passwords = typed
		r.Withheld = holdsOneOf(typed, string(r.Body)) || suspect && (!sent || shown().mayBeFilled())
		reply, err := fetch(ctx, r)
		if r.Withheld {
			g.mu.Lock()
			g.sent = true
			g.mu.Unlock()
		}
		return reply, err
	}
}

func (t *tab) mayBeFilled() bool {
	ctx, cancel := context.WithTimeout(t.ctx, quickLook)
	defer cancel()
	values, sure := t.passwords(ctx)
	return len(values) > 0 || !sure
}

func holdsOneOf(passwords []string, text string) bool {
	return slices.ContainsFunc(passwords, func(password string) bool {
		return len(password) >= shortestPassword &&
			slices.ContainsFunc(scrub.Spellings(password), func(spelling string) bool {
				return strings.Contains(text, spelling)
			})
	})
}

// purge drops the cookies and the storage in which a careless site has put a password.
func (g *passwordGuard) purge(state crawl.State) crawl.State {
	g.mu.Lock()
	defer g.mu.Unlock()
	holdsOne := func(_, value string) bool { return holdsOneOf(g.typed, value) }
	state.Cookies = slices.DeleteFunc(state.Cookies, func(c crawl.Cookie) bool {
		return holdsOne(c.Name, c.Value)
	})
	for _, storage := range state.Storage {
		maps.DeleteFunc(storage.Local, holdsOne)
		maps.DeleteFunc(storage.Session, holdsOne)
	}
	return state
}
