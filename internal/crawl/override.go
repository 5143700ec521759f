package crawl

import (
	"cmp"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Limits are the settings that can be overridden. What is nil or empty stays.
type Limits struct {
	// Engine is a harvest's own. An Override has none.
	Engine       Engine         `json:"engine,omitempty"`
	MaxHops      *int           `json:"max_hops,omitempty"`
	MaxDocuments *int64         `json:"max_documents,omitempty"`
	MaxBytes     *int64         `json:"max_bytes,omitempty"`
	Delay        *time.Duration `json:"delay_ns,omitempty"`
	Robots       Robots         `json:"robots,omitempty"`
}

// Override holds for the seeds in a scope: one seed, or all of a domain.
type Override struct {
	Scope weburl.Scope `json:"scope"`
	Limits
}

// With gives the settings under other limits.
func (s Settings) With(l Limits) Settings {
	s.MaxHops = *cmp.Or(l.MaxHops, &s.MaxHops)
	s.MaxDocuments = *cmp.Or(l.MaxDocuments, &s.MaxDocuments)
	s.MaxBytes = *cmp.Or(l.MaxBytes, &s.MaxBytes)
	s.Delay = *cmp.Or(l.Delay, &s.Delay)
	s.Robots = cmp.Or(l.Robots, s.Robots)
	s.Engine = cmp.Or(l.Engine, s.Engine)
	return s
}

// For gives the settings of one seed. Of two overrides, the narrower wins.
func (s Settings) For(seed weburl.URL) Settings {
	var own []Override
	for _, o := range s.Overrides {
		if o.Scope.URL.Site() == seed.Site() && o.Scope.Covers(seed) {
			own = append(own, o)
		}
	}
	slices.SortStableFunc(own, func(a, b Override) int {
		if a.Scope.Contains(b.Scope) {
			return -1
		}
		return 1
	})
	for _, o := range own {
		s = s.With(o.Limits)
	}
	return s
}
