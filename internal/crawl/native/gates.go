package native

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
)

// gates let a few requests at a time through to each host, or to each address,
// in the order in which they came, whichever job they belong to.
type gates[K comparable] struct {
	clock clockwork.Clock
	mu    sync.Mutex
	// inUse has no gate that is idle.
	inUse map[K]*gate
}

type gate struct {
	inside, rests int
	line          []*visitor
}

type visitor struct {
	// limit is how many may be inside with the visitor, counting it.
	limit    int
	admitted chan struct{}
}

func newGates[K comparable](clock clockwork.Clock) *gates[K] {
	return &gates[K]{clock: clock, inUse: map[K]*gate{}}
}

// enter waits for its turn. Unless it fails, leave must follow.
func (gs *gates[K]) enter(ctx context.Context, key K, limit int) error {
	v := &visitor{limit: limit, admitted: make(chan struct{})}
	gs.change(key, func(g *gate) { g.line = append(g.line, v) })
	select {
	case <-v.admitted:
		return nil
	case <-ctx.Done():
	}
	gs.change(key, func(g *gate) {
		if i := slices.Index(g.line, v); i >= 0 {
			g.line = slices.Delete(g.line, i, i+1)
		} else {
			g.inside--
		}
	})
	return ctx.Err()
}

// leave ends a request, after which the gate stays shut for a rest.
func (gs *gates[K]) leave(key K, rest time.Duration) {
	gs.rest(key, rest)
	gs.change(key, func(g *gate) { g.inside-- })
}

func (gs *gates[K]) rest(key K, length time.Duration) {
	if length > 0 {
		gs.change(key, func(g *gate) { g.rests++ })
		gs.clock.AfterFunc(length, func() { gs.change(key, func(g *gate) { g.rests-- }) })
	}
}

// change alters a gate, and then admits whom it can.
func (gs *gates[K]) change(key K, alter func(*gate)) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	g := gs.inUse[key]
	if g == nil {
		g = &gate{}
		gs.inUse[key] = g
	}
	alter(g)
	for g.rests == 0 && len(g.line) > 0 && g.inside < g.line[0].limit {
		close(g.line[0].admitted)
		g.inside, g.line = g.inside+1, g.line[1:]
	}
	if g.inside+g.rests+len(g.line) == 0 {
		delete(gs.inUse, key)
	}
}
