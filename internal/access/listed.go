package access

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Listed is a capture with the decision on it.
type Listed struct {
	archive.Capture
	Decision
}

// List decides on each capture, by its own address.
func (d *Desk) List(ctx context.Context, captures []archive.Capture) ([]Listed, error) {
	urls := postgres.Map(captures, func(c archive.Capture) weburl.URL { return c.URL })
	rules, err := d.RulesOfAll(ctx, urls)
	listed := make([]Listed, len(rules))
	for i, r := range rules {
		listed[i] = Listed{captures[i], r.Decide(captures[i].At)}
	}
	return listed, err
}

// ForReaders is List without the blocked captures, of which readers learn not even the time.
func (d *Desk) ForReaders(ctx context.Context, captures []archive.Capture) ([]Listed, error) {
	listed, err := d.List(ctx, captures)
	return slices.DeleteFunc(listed, func(l Listed) bool { return l.Level == Blocked }), err
}
