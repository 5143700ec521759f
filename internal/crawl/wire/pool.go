package wire

import (
	"slices"
	"sync"
)

const maxIdle = 128

// route is the same for requests that may share a connection. A host can become strict during
// a crawl, and its earlier connections, whose certificates nobody checked, then do not serve.
type route struct {
	origin string
	strict bool
}

// pool holds idle connections, the oldest first.
type pool struct {
	mu    sync.Mutex
	conns []*conn
}

func (p *pool) take(by route) *conn {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, c := range slices.Backward(p.conns) {
		if c.route == by {
			p.conns = slices.Delete(p.conns, i, i+1)
			return c
		}
	}
	return nil
}

func (p *pool) put(c *conn) {
	c.spool, c.pay = nil, nil
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.conns) == maxIdle {
		p.conns[0].close()
		p.conns = slices.Delete(p.conns, 0, 1)
	}
	p.conns = append(p.conns, c)
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.conns {
		c.close()
	}
	p.conns = nil
}
