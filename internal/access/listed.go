package access

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Listed is a capture with the decision on it.
type Listed struct {
	archive.Capture
	Decision
}

// List decides on each stored capture: by its own address, and for an embed also by
// the pages for which it was captured.
func (d *Desk) List(ctx context.Context, captures []archive.Capture) ([]Listed, error) {
	return d.list(ctx, captures, deepestEmbed)
}

func (d *Desk) list(ctx context.Context, captures []archive.Capture, depth int) ([]Listed, error) {
	rules, err := d.RulesByURL(ctx, postgres.Map(captures, func(c archive.Capture) weburl.URL {
		return c.URL
	}))
	if err != nil {
		return nil, err
	}
	listed := postgres.Map(captures, func(c archive.Capture) Listed {
		return Listed{c, rules[c.URL].Decide(c.At)}
	})
	if err := d.inherit(ctx, listed, depth); err != nil {
		return nil, err
	}
	return listed, nil
}

// RulesByURL is RulesOfAll for addresses that may repeat.
func (d *Desk) RulesByURL(ctx context.Context, urls []weburl.URL) (map[weburl.URL]Rules, error) {
	own := func(u weburl.URL) weburl.URL { return u }
	all, err := d.RulesOfAll(ctx, slices.Collect(maps.Keys(postgres.Index(urls, own))))
	return postgres.Index(all, func(r Rules) weburl.URL { return r.URL }), err
}

// ForReaders is List without the blocked captures, of which readers learn not even the time.
func (d *Desk) ForReaders(ctx context.Context, captures []archive.Capture) ([]Listed, error) {
	listed, err := d.List(ctx, captures)
	return slices.DeleteFunc(listed, func(l Listed) bool { return l.Level == Blocked }), err
}

// Progress is how far a scan has come.
type Progress struct {
	// Read counts the captures of any time. Like Rest it says nothing of blocked ones.
	Read int
	// Rest is where to go on if the effort ran out, and else zero.
	Rest archive.Bookmark
}

// Scan visits the captures of a query as ForReaders gives them, and reads up to effort of them.
func (d *Desk) Scan(
	ctx context.Context, q archive.Query, effort int, visit func(Listed) error,
) (p Progress, _ error) {
	var last archive.Bookmark
	err := d.archive.Scan(ctx, q, func(batch []archive.Capture) error {
		listed, err := d.ForReaders(ctx, batch)
		for i := 0; err == nil && i < len(listed); i++ {
			// The key of an answer holds what was sent, and so is no place to name.
			if p.Read >= effort && !strings.Contains(last.Key, weburl.MethodParameter) {
				p.Rest = last
				return archive.ErrEnough
			}
			if p.Read, last = p.Read+1, listed[i].Bookmark(); q.Within(listed[i].Capture) {
				err = visit(listed[i])
			}
		}
		return err
	})
	return p, err
}

// DecideStored is Decide that heeds what embeds the capture of that very second, if there is one.
func (d *Desk) DecideStored(ctx context.Context, c Capture) (Decision, error) {
	stored, err := d.archive.Closest(ctx, c.URL, c.At)
	if err != nil && !errors.Is(err, fault.ErrNotFound) {
		return Decision{}, err
	}
	if err != nil || stored.URL != c.URL || !stored.At.Equal(c.At.Truncate(time.Second)) {
		return d.Decide(ctx, c)
	}
	listed, err := postgres.One(d.List(ctx, []archive.Capture{stored}))
	return listed.Decision, err
}
