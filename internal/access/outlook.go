package access

import (
	"context"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Outlook is what readers may be told of an address as a whole.
type Outlook struct {
	URL weburl.URL
	// Decision is on a capture made now.
	Decision
	// Span leaves out the captures that are blocked.
	archive.Span
	// OnceOpen says that the first of them is public.
	OnceOpen bool
	// Hidden says that a takedown blocks a new capture, or all that there are.
	Hidden bool
}

// Outlooks gives that of each address.
func (d *Desk) Outlooks(ctx context.Context, urls []weburl.URL) ([]Outlook, error) {
	rules, err := d.RulesOfAll(ctx, urls)
	if err != nil {
		return nil, err
	}
	spans, err := d.archive.Spans(ctx, urls)
	if err != nil {
		return nil, err
	}
	all := make([]Outlook, len(urls))
	for i, r := range rules {
		o := Outlook{URL: r.URL, Decision: r.Decide(d.clock.Now()), Span: spans[i]}
		if len(r.Takedowns)+len(r.hidings) > 0 && !o.First.IsZero() {
			if o.Span, err = d.unblockedSpan(ctx, r); err != nil {
				return nil, err
			}
		}
		stands := slices.ContainsFunc(r.Takedowns, func(t Takedown) bool { return t.LiftedAt == nil })
		o.Hidden = o.IsTakenDown() || stands && o.First.IsZero() && !spans[i].First.IsZero()
		o.OnceOpen = !o.First.IsZero() && r.Decide(o.First).Level == Public
		all[i] = o
	}
	return all, nil
}

func (d *Desk) unblockedSpan(ctx context.Context, r Rules) (archive.Span, error) {
	list, err := d.timeline(ctx, r)
	if len(list) == 0 {
		return archive.Span{}, err
	}
	return archive.Span{First: list[0].At, Last: list[len(list)-1].At}, err
}

// Rated is a capture with its level.
type Rated struct {
	Capture
	Level Level
}

// Timeline gives an address's captures that are not blocked, oldest first.
func (d *Desk) Timeline(ctx context.Context, u weburl.URL) ([]Rated, error) {
	rules, err := d.Rules(ctx, u)
	if err != nil {
		return nil, err
	}
	return d.timeline(ctx, rules)
}

func (d *Desk) timeline(ctx context.Context, r Rules) (list []Rated, _ error) {
	times, err := d.archive.Times(ctx, r.URL)
	for _, at := range times {
		if level := r.Decide(at).Level; level != Blocked {
			list = append(list, Rated{Capture{r.URL, at.UTC()}, level})
		}
	}
	return list, err
}

// TimesAround gives the times of up to n captures on each side of c, oldest first. Readers
// learn not even the time of a blocked one.
func (d *Desk) TimesAround(ctx context.Context, c archive.Capture, n int) ([]time.Time, error) {
	times, err := d.archive.TimesAround(ctx, c, n)
	if err != nil || len(times) < 2 {
		return times, err
	}
	rules, err := d.Rules(ctx, c.URL)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(times, func(at time.Time) bool {
		return rules.Decide(at).Level == Blocked
	}), nil
}
