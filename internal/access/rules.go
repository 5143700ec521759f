package access

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Rules are all that bears on the captures of one address.
type Rules struct {
	URL weburl.URL
	// Contracts cover the address, whatever their status and exclusions. The newest is first.
	Contracts []contracts.Contract
	// Takedowns cover one of its aliases, whatever their dates. Lifted ones are among them.
	Takedowns []Takedown
	// profiled are the times of its captures that were made with a profile.
	profiled []time.Time
	hidings  []hiding

	clock calendar.Clock
}

// Decide is the one function. A takedown or a hiding blocks; else any contract may open;
// else the capture is for the reading room.
func (r Rules) Decide(at time.Time) Decision {
	spares := func(t Takedown) bool { return !r.Blocks(t, at) }
	blocking := slices.DeleteFunc(slices.Clone(r.Takedowns), spares)
	if len(blocking) > 0 {
		return Decision{Level: Blocked, Reason: TakenDown, Takedowns: blocking}
	}
	if slices.ContainsFunc(r.hidings, func(h hiding) bool { return h.holds(at) }) {
		return Decision{Level: Blocked, Reason: Hidden}
	}
	closed := Decision{Level: ReadingRoom, Reason: NoContract}
	for _, c := range r.Contracts {
		d := r.Under(c, at)
		if d.Level == Public {
			return d
		}
		// The end of an embargo is what a reader most wants to know.
		sooner := d.Reason == Embargoed &&
			(closed.Reason != Embargoed || d.OpensAt.Before(closed.OpensAt))
		if closed.Reason == NoContract || sooner {
			closed = d
		}
	}
	return closed
}

// Blocks reports whether a takedown closes the capture of that time.
func (r Rules) Blocks(t Takedown, at time.Time) bool {
	from, before := r.clock.StartOf(t.From), r.clock.EndOf(t.Until)
	return t.LiftedAt == nil &&
		(from == nil || !at.Before(*from)) && (before == nil || at.Before(*before))
}

// Under gives what one contract alone makes of the capture of that time. While
// in force, it opens captures whenever they were made.
func (r Rules) Under(c contracts.Contract, at time.Time) Decision {
	d := Decision{Level: ReadingRoom, Contract: c}
	keptBefore, keeps := c.KeptBefore(r.clock)
	opensAt := r.clock.AddMonths(at, c.EmbargoMonths)
	switch ended := c.Status != contracts.InForce; {
	case !c.Status.Signed():
		return Decision{Level: ReadingRoom, Reason: NoContract}
	case c.Status == contracts.NotStarted, ended && (!keeps || !at.Before(keptBefore)):
		d.Reason = Reason(c.Status)
	case c.Excludes(r.URL):
		d.Reason = Excluded
	case !c.OpensProfiled && slices.ContainsFunc(r.profiled, at.Truncate(time.Second).Equal):
		d.Reason = Profiled
	case c.EmbargoMonths > 0 && opensAt.After(r.clock.Now()):
		d.Reason, d.OpensAt = Embargoed, opensAt
	case ended:
		d.Level, d.Reason = Public, KeptOpen
	case c.Licence.Type != "":
		d.Level, d.Reason = Public, UnderLicence
	default:
		d.Level, d.Reason = Public, UnderContract
	}
	return d
}

// Rules gives the rules of one address.
func (d *Desk) Rules(ctx context.Context, u weburl.URL) (Rules, error) {
	return postgres.One(d.RulesOfAll(ctx, []weburl.URL{u}))
}

// RulesOfAll gives the rules of each address, in five queries at most.
func (d *Desk) RulesOfAll(ctx context.Context, urls []weburl.URL) (_ []Rules, err error) {
	defer fault.Wrap(&err, "decide on access")
	if len(urls) == 0 {
		return nil, nil
	}
	own, aliased := make([][]string, len(urls)), make([][]string, len(urls))
	for i, u := range urls {
		own[i] = u.ScopeKeys()
		aliased[i] = slices.Clone(own[i])
		for _, alias := range u.Aliases()[1:] {
			aliased[i] = append(aliased[i], alias.ScopeKeys()...)
		}
	}
	covering, err := d.contracts.Covering(ctx, distinct(own...))
	if err != nil {
		return nil, err
	}
	closing, err := takedownsByKey(ctx, d.pool, distinct(aliased...))
	if err != nil {
		return nil, err
	}
	hidden, err := hidingsByKey(ctx, d.pool, distinct(own...))
	if err != nil {
		return nil, err
	}
	profiled := make([][]time.Time, len(urls))
	if len(covering) > 0 { // Without a contract they are closed anyway.
		if profiled, err = d.archive.ProfiledTimes(ctx, urls); err != nil {
			return nil, err
		}
	}
	all := make([]Rules, len(urls))
	for i, u := range urls {
		all[i] = Rules{
			URL: u, clock: d.clock, profiled: profiled[i],
			hidings:   gather(hidden, own[i], func(h *hiding) int64 { return h.ResultID }),
			Contracts: gather(covering, own[i], func(c *contracts.Contract) int64 { return -c.ID }),
			Takedowns: gather(closing, aliased[i], func(t *Takedown) int64 { return t.ID }),
		}
	}
	return all, nil
}

func distinct(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

// gather gives what lies under any of the keys, once and in order of rank.
func gather[T any](byKey map[string][]*T, keys []string, rank func(*T) int64) []T {
	var found []*T
	for _, key := range keys {
		found = append(found, byKey[key]...)
	}
	slices.SortFunc(found, func(a, b *T) int { return cmp.Compare(rank(a), rank(b)) })
	return postgres.Map(slices.Compact(found), func(item *T) T { return *item })
}
