package access

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access/db"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// One rehearsal looks at so many captures, in so many scopes.
	maxWeighed = 200_000
	maxTouched = 20_000
	// maxWeighing is how many run at once. Each holds one connection and waits
	// for a second, so enough of them would hold the whole pool for good.
	maxWeighing = 2
)

// Impact is what a change would do to access today.
type Impact struct {
	Opens, Closes Share
	// Partial says that there were too many captures to count them all.
	Partial bool
}

// Share counts captures, and the resources whose seeds or captures are among them.
type Share struct{ Resources, Captures int }

// Stage is the desks on which a change to access is made.
type Stage struct {
	Contracts *contracts.Desk
	Access    *Desk
}

// Weigh makes a change in a transaction that is dropped, and compares every
// decision that it touches with today's.
func (d *Desk) Weigh(ctx context.Context, change func(Stage) error) (impact Impact, err error) {
	select {
	case d.weighing <- struct{}{}:
		defer func() { <-d.weighing }()
	case <-ctx.Done():
		return impact, ctx.Err()
	}
	return d.rehearse(ctx, func(_ pgx.Tx, on Stage) error { return change(on) })
}

func (d *Desk) rehearse(
	ctx context.Context, change func(pgx.Tx, Stage) error,
) (impact Impact, err error) {
	err = postgres.Rehearse(ctx, d.pool, func(tx pgx.Tx) error {
		var touched []weburl.Scope
		staged := d.In(tx)
		staged.touch = func(s ...weburl.Scope) { touched = append(touched, s...) }
		staged.contracts = d.contracts.Rehearsing(tx, staged.touch)
		if err := change(tx, Stage{staged.contracts, staged}); err != nil {
			return err
		}
		s := scales{before: d, after: staged, resources: [2]map[int64]bool{{}, {}}}
		impact, err = s.weigh(ctx, weburl.KeyRanges(touched[:min(len(touched), maxTouched)]...))
		impact.Partial = impact.Partial || len(touched) > maxTouched
		return err
	})
	return impact, err
}

// scales count what opens at index 0, and what closes at 1.
type scales struct {
	before, after *Desk
	resources     [2]map[int64]bool
	captures      [2]int
	seen          int
}

var errEnough = errors.New("enough captures")

func (s *scales) weigh(ctx context.Context, ranges []weburl.KeyRange) (_ Impact, err error) {
	defer fault.Wrap(&err, "weigh a change")
	if err := s.weighSeeds(ctx, ranges); err != nil {
		return Impact{}, err
	}
	err = s.before.archive.Within(ctx, ranges, 0, func(batch []archive.Capture) error {
		if s.seen >= maxWeighed {
			return errEnough
		}
		s.seen += len(batch)
		return s.weighCaptures(ctx, capturesOf(batch))
	})
	impact := Impact{
		Opens:  Share{len(s.resources[0]), s.captures[0]},
		Closes: Share{len(s.resources[1]), s.captures[1]},
	}
	if impact.Partial = errors.Is(err, errEnough); impact.Partial {
		return impact, nil
	}
	return impact, err
}

// compare calls changed for each capture whose level differs, with its side of the scales.
func (s *scales) compare(ctx context.Context, list []Capture, changed func(i, side int)) error {
	before, err := s.before.levels(ctx, list)
	if err != nil {
		return err
	}
	after, err := s.after.levels(ctx, list)
	for i, level := range after {
		if step := slices.Index(Levels(), level) - slices.Index(Levels(), before[i]); step < 0 {
			changed(i, 0)
		} else if step > 0 {
			changed(i, 1)
		}
	}
	return err
}

func (s *scales) weighSeeds(ctx context.Context, ranges []weburl.KeyRange) error {
	seeds, err := s.after.seedsIn(ctx, ranges)
	if err != nil {
		return err
	}
	now := postgres.Map(seeds, func(row db.SeedsInRangesRow) Capture {
		return Capture{row.URL, s.before.clock.Now()}
	})
	return s.compare(ctx, now, func(i, side int) { s.resources[side][seeds[i].ResourceID] = true })
}

func (s *scales) weighCaptures(ctx context.Context, list []Capture) error {
	var keys [2][]string
	err := s.compare(ctx, list, func(i, side int) {
		s.captures[side]++
		keys[side] = append(keys[side], list[i].URL.ScopeKeys()...)
	})
	for side := 0; side < len(keys) && err == nil; side++ {
		var owners []int64
		owners, err = db.New(s.after.pool).OwnersOfScopes(ctx, distinct(keys[side]))
		for _, id := range owners {
			s.resources[side][id] = true
		}
	}
	return err
}
