package resources

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Liveness is what is known of a seed's live site.
type Liveness struct {
	State livesite.State
	// Last is the latest try, and Tries counts those that failed in a row.
	Last      livesite.Finding
	Tries     int32
	CheckedAt *time.Time
	// Asks is set while the curator has not said what to do about the State.
	Asks bool

	// asked names the trouble that the curator was last asked about.
	asked string
}

func livenessOf(row db.SeedsOfRow) (Liveness, error) {
	if row.State == nil {
		return Liveness{State: livesite.Unknown}, nil
	}
	l := Liveness{
		State: livesite.State(*row.State), Tries: *row.Tries, CheckedAt: row.CheckedAt,
		Asks: !*row.Answered, asked: *row.Asked,
	}
	err := json.Unmarshal(row.Finding, &l.Last)
	return l, err
}

// after takes in one more try. Trouble counts once it has been seen that many
// times in a row, and the same trouble is asked about once.
func (l Liveness) after(f livesite.Finding, at time.Time, tries int) Liveness {
	l.CheckedAt = &at
	switch {
	case f.State == livesite.Up:
		return Liveness{State: f.State, Last: f, CheckedAt: &at}
	case f.State == livesite.Unknown && l.asked != "":
		return l // It tells nothing new, and would hide why the site was marked.
	case f.State == livesite.Unknown:
		l.Last, l.Tries = f, 0
		return l
	}
	l.Last, l.Tries = f, l.Tries+1
	if trouble := string(f.State) + " " + f.Target.Site(); int(l.Tries) >= tries {
		l.State, l.Asks, l.asked = f.State, l.Asks || l.asked != trouble, trouble
	}
	return l
}

func putLiveness(ctx context.Context, tx pgx.Tx, seedID int64, l Liveness) error {
	finding, err := json.Marshal(l.Last)
	if err != nil {
		return err
	}
	return db.New(tx).PutLiveness(ctx, db.PutLivenessParams{
		SeedID: seedID, State: string(l.State), Finding: finding, Tries: l.Tries,
		Asked: l.asked, Answered: !l.Asks, CheckedAt: l.CheckedAt,
	})
}

func (r Resource) seed(id int64) (Seed, error) {
	others := func(s Seed) bool { return s.ID != id }
	return postgres.One(slices.DeleteFunc(r.Seeds(), others), nil)
}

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
