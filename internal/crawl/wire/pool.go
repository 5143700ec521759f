package wire

import (
	"slices"
	"sync"
)

const maxIdle = 128

// pool holds idle connections, the oldest first.
type pool struct {
	mu    sync.Mutex
	conns []*conn
}

func (p *pool) take(origin string) *conn {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, c := range slices.Backward(p.conns) {
		if c.origin == origin {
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
