package native

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"github.com/waadmin/waadmin/internal/weburl"
)

// maxSamples bounds the memory of a site whose scripts have ever new names.
const maxSamples = 10_000

// samples finds out by trying what HTML cannot tell: whether a page's script files add to it.
// One page stands for all that load the same files in the same part of a site.
type samples struct {
	mu    sync.Mutex
	taken map[string]*sample
}

type sample struct {
	// tried is closed when adds is known.
	tried chan struct{}
	adds  bool
}

func sampleOf(u weburl.URL, scripts string) string {
	part, _, deeper := strings.Cut(u.Path()[1:], "/")
	if !deeper && part != "" {
		part = "*"
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(u.Host()+"/"+part+" "+scripts)))
}

// isIdle reports whether those scripts are known to add nothing.
func (ss *samples) isIdle(name string) bool {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if s := ss.taken[name]; s != nil {
		select {
		case <-s.tried:
			return !s.adds
		default:
		}
	}
	return false
}

// ask reports whether a page is to be shown. If so, tell must follow with what came of it.
func (ss *samples) ask(ctx context.Context, name string) (wanted bool, tell func(adds bool)) {
	if name == "" {
		return true, func(bool) {}
	}
	ss.mu.Lock()
	if ss.taken == nil || len(ss.taken) >= maxSamples {
		ss.taken = map[string]*sample{}
	}
	s, known := ss.taken[name]
	if !known {
		s = &sample{tried: make(chan struct{})}
		ss.taken[name] = s
	}
	ss.mu.Unlock()
	if !known {
		return true, func(adds bool) {
			s.adds = adds
			close(s.tried)
		}
	}
	select {
	case <-s.tried:
		return s.adds, func(bool) {}
	case <-ctx.Done():
		return true, func(bool) {}
	}
}
