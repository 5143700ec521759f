package web

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
)

// ErrTooFast is for a client that has used up its requests.
var ErrTooFast = errors.New("too many requests")

const (
	// SharedAddress is how many clients a reading room's address, or the server's own, stands for.
	SharedAddress = 10
	// A site remembers twice as many clients at most.
	generationSize = 20_000
)

// limiter gives each client a minute's credit, which requests use and time gives back. Of a
// client it keeps only the moment at which the credit is whole again.
type limiter struct {
	mutex         sync.Mutex
	recent, older map[string]time.Time
}

// take uses credit, or says how long to wait for it. A cost below zero gives credit back.
func (l *limiter) take(client string, cost time.Duration, now time.Time) (wait time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	whole, known := l.recent[client]
	if !known {
		whole = l.older[client]
		// Who has not come for a generation is forgotten.
		if l.recent == nil || len(l.recent) >= generationSize {
			l.recent, l.older = map[string]time.Time{}, l.recent
		}
	}
	if whole.Before(now) {
		whole = now
	}
	if wait = max(whole.Add(cost).Sub(now)-time.Minute, 0); wait == 0 {
		whole = whole.Add(cost)
	}
	l.recent[client] = whole
	return wait
}

// cost is the credit that a request from this address takes.
func (c Context) cost() time.Duration {
	cost := time.Minute / time.Duration(c.router.config.Limits.PerMinute)
	if address, _ := netip.ParseAddr(c.RealIP()); address.IsLoopback() || c.InReadingRoom() {
		return cost / SharedAddress
	}
	return cost
}

// charge takes so many requests from a client's credit.
func (c Context) charge(client string, requests int) error {
	r := c.router
	if r.config.Limits.PerMinute == 0 || strings.HasPrefix(c.Path(), staticPath) {
		return nil
	}
	wait := r.limiter.take(client, time.Duration(requests)*c.cost(), r.config.Clock.Now())
	if wait == 0 {
		return nil
	}
	c.retryAfter(wait)
	return ErrTooFast
}

func (c Context) retryAfter(wait time.Duration) {
	c.Response().Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
}

// Identify says whose request it is. It then counts against them and not against their
// address, which colleagues share. The error is ErrTooFast.
func (c Context) Identify(u accounts.User) error {
	c.Visit().User = u
	_ = c.charge(accounts.Network(c.RealIP()), -1) // Giving back cannot fail.
	return c.charge(fmt.Sprint("user ", u.ID), 1)
}
