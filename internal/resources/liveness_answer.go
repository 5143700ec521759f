package resources

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Answer is what a curator does about a site that moved or went.
type Answer string

// The answers.
const (
	// Follow ends the seed, and adds one at the address that it leads to.
	Follow Answer = "follow"
	End    Answer = "end"
	// Leave changes nothing, and the same finding is not asked about again.
	Leave Answer = "leave"
)

// Reply is the form of an Answer.
type Reply struct {
	Answer Answer `form:"answer" validate:"oneof=follow end leave"`
	Seed   int64  `form:"seed"`
	// Target is where the seed led when the curator was asked.
	Target string `form:"target"`
}

// Answer settles the question that the liveness check put about a seed.
func (d *Desk) Answer(ctx context.Context, by accounts.User, id int64, in Reply) (err error) {
	defer fault.Wrap(&err, "answer for seed %d", in.Seed)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, old Resource) error {
		s, err := old.seed(in.Seed)
		if err != nil || !s.Live.Asks {
			return fault.ErrConflict
		}
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		s.Live.Asks = false
		if err := putLiveness(ctx, tx, s.ID, s.Live); err != nil {
			return err
		}
		if in.Answer == Leave {
			changes := []audit.Change{{Field: "url", To: s.URL.String()}}
			return audit.Write(ctx, tx, d.entry(by.Actor(), "resource.leave", old, changes))
		}
		return d.endSeed(ctx, tx, by, old, in)
	})
}

// MoveSeed follows a seed to where a harvest has found its site, and gives the new one.
func (d *Desk) MoveSeed(
	ctx context.Context, by accounts.User, id int64, from, to weburl.URL,
) (moved weburl.Scope, err error) {
	defer fault.Wrap(&err, "move the seed %s", from)
	err = d.changeAs(ctx, by, id, func(tx pgx.Tx, old Resource) error {
		i := slices.IndexFunc(old.Seeds(), func(s Seed) bool {
			return s.URL == from && !s.Ended(d.clock.Today())
		})
		if i < 0 {
			return fault.ErrConflict
		}
		in := Reply{Answer: Follow, Seed: old.Seeds()[i].ID, Target: to.String()}
		r, _ := in.apply(old, d.clock.Today())
		moved = r.Seeds()[i].Scope
		return d.endSeed(ctx, tx, by, old, in)
	})
	return moved, err
}

func (d *Desk) endSeed(
	ctx context.Context, tx pgx.Tx, by accounts.User, old Resource, in Reply,
) error {
	r, problems := in.apply(old, d.clock.Today())
	if err := problems.Err(); err != nil {
		return err
	}
	err := d.save(ctx, tx, by.Actor(), "resource.seeds", old, r)
	if _, taken := errors.AsType[seedTaken](err); taken {
		return fault.Field(fault.Whole, "target_known")
	}
	return err
}

// apply ends the seed yesterday. Its successor starts today, and takes its place.
func (in Reply) apply(r Resource, today time.Time) (Resource, fault.Invalid) {
	seeds, problems := r.Seeds(), fault.Invalid{}
	i := slices.IndexFunc(seeds, func(s Seed) bool { return s.ID == in.Seed })
	ended := &seeds[i]
	ended.Until = new(today.AddDate(0, 0, -1))
	if ended.From != nil && ended.From.After(*ended.Until) {
		ended.Until = ended.From
	}
	if in.Answer == Follow {
		next := Seed{From: &today}
		next.Scope, _ = problems.Scope(fault.Whole, weburl.Tidy(in.Target), "")
		if ended.Kind == weburl.Page || ended.Kind == weburl.Domain && next.Kind == weburl.Host {
			next.Scope, _ = problems.Scope(fault.Whole, next.URL.String(), ended.Kind)
		}
		seeds = append(seeds, *ended)
		seeds[i] = next
	}
	r.Seed, r.OtherSeeds = seeds[0], seeds[1:]
	return r, problems
}
