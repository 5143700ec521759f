// Package livesite looks at a site as it is now: what it calls itself, whether
// it is still there, and how it looks. Every connection passes the guard.
package livesite

import (
	"cmp"
	"crypto/x509"
	"time"

	"github.com/waadmin/waadmin/internal/system/reach"
)

const (
	readTimeout       = 10 * time.Second
	checkTimeout      = 20 * time.Second
	photographTimeout = 25 * time.Second
)

// Config is what a Visitor needs.
type Config struct {
	Guard     reach.Guard
	UserAgent string
	// Chromium is the program's path. Without it there are no pictures.
	Chromium string
	// Timeout, unless zero, replaces the time limit of each kind of visit.
	Timeout time.Duration
}

// Visitor visits live sites. It keeps nothing from one visit to the next, and
// may make many at once.
type Visitor struct {
	config Config
	dial   reach.Dial
	// roots is nil for the system's authorities.
	roots *x509.CertPool
	// patience is how long a page that has answered may take to load in Chromium.
	patience time.Duration
}

// New makes a Visitor.
func New(config Config) *Visitor {
	return &Visitor{config: config, dial: config.Guard.DialContext, patience: 15 * time.Second}
}

func (v *Visitor) timeout(usual time.Duration) time.Duration {
	return cmp.Or(v.config.Timeout, usual)
}
