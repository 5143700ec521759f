package harvests

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Mover takes in what another system kept. It makes no harvest, since that
// system's crawlers may still be at work. Its caller checks the permission.
type Mover struct {
	desk *Desk
	tx   pgx.Tx
	by   accounts.User
}

// Mover works in the caller's transaction.
func (d *Desk) Mover(tx pgx.Tx, by accounts.User) Mover { return Mover{d, tx, by} }

// Wish is a resource with its frequency.
type Wish struct {
	Resource  resources.Resource
	Frequency Frequency
}

// Schedule gives each resource its schedule.
func (m Mover) Schedule(ctx context.Context, list []Wish) (err error) {
	defer fault.Wrap(&err, "move in schedules")
	p := db.MoveInSchedulesParams{AddedAt: m.desk.clock.Now()}
	var entries []audit.Entry
	for _, s := range list {
		p.ResourceIds = append(p.ResourceIds, s.Resource.ID)
		p.Frequencies = append(p.Frequencies, string(s.Frequency))
		changes := audit.Diff(nil, Rhythm{Frequency: s.Frequency}.fields())
		entries = append(entries, m.desk.rhythmEntry(m.by, "resource.schedule", s.Resource, changes))
	}
	if err := db.New(m.tx).MoveInSchedules(ctx, p); err != nil {
		return err
	}
	return audit.Write(ctx, m.tx, entries...)
}

// Harvested reports whether a harvest takes the resources of that frequency.
func (m Mover) Harvested(ctx context.Context, f Frequency) (bool, error) {
	return db.New(m.tx).FrequencyIsHarvested(ctx, string(f))
}

// OptOut adds rules to the opt-outs while there is room, and gives how many it took.
func (m Mover) OptOut(ctx context.Context, rules []string) (taken int, err error) {
	defer fault.Wrap(&err, "move in opt-outs")
	const most = 500_000 // As in Lists.
	old, err := loadSettings(ctx, m.tx)
	if err != nil {
		return 0, err
	}
	for room := most - utf8.RuneCountInString(old.OptOuts); taken < len(rules); taken++ {
		if room -= len(rules[taken]) + len("\r\n"); room < 0 {
			break
		}
	}
	if taken == 0 {
		return 0, nil
	}
	in, problems := old.Lists, fault.Invalid{}
	in.OptOuts = strings.TrimSpace(in.OptOuts + "\n" + strings.Join(rules[:taken], "\n"))
	readRules(problems, "opt_outs", in.OptOuts)
	q := db.New(m.tx)
	return taken, postgres.InTurn(
		problems.Err,
		func() error { return postgres.Changed(q.UpdateLists(ctx, db.UpdateListsParams(in))) },
		func() error {
			return audit.WriteEdit(ctx, m.tx, audit.Entry{
				At: m.desk.clock.Now(), By: m.by.Actor(), Action: "settings.harvests",
				Subject: old.Object(), Changes: audit.Diff(old.beyond(in), in.beyond(old.Lists)),
			})
		},
	)
}
