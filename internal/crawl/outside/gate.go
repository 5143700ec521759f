package outside

import (
	"context"
	"errors"
	"net"
	"sync"
	"syscall"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Gate dials for an engine's proxy, and remembers why it could not, which the engine never learns.
type Gate struct {
	Guard reach.Guard

	mu     sync.Mutex
	faults map[string]error
}

const maxFaults = 10_000

// Dial is a reach.Dial.
func (g *Gate) Dial(ctx context.Context, network, addr string) (net.Conn, error) {
	conn, err := g.Guard.DialContext(ctx, network, addr)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.faults == nil || len(g.faults) > maxFaults {
		g.faults = map[string]error{}
	}
	if delete(g.faults, addr); err != nil && ctx.Err() == nil {
		g.faults[addr] = err
	}
	return conn, err
}

// Explain fills in the line of an address that got no reply.
func (g *Gate) Explain(l *crawl.Line) {
	u, _ := weburl.Parse(l.URL)
	g.mu.Lock()
	err := g.faults[u.HostPort()]
	g.mu.Unlock()
	l.Status = string(crawl.CauseUnreachable)
	if errors.Is(err, reach.ErrRefused) {
		l.Status, l.Note = string(crawl.CausePrivate), reach.ErrRefused.Error()
	} else if errno, is := errors.AsType[syscall.Errno](err); is {
		l.Note = errno.Error()
	} else if err != nil {
		l.Note = err.Error()
	}
}
