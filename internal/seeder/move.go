package seeder

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/seeder/db"
)

// Options say how a dump is taken in.
type Options struct {
	// Accept takes the sources that await their votes as accepted. It opens nothing.
	Accept bool
	DryRun bool
	// Media is Seeder's folder of files, or nil.
	Media *os.Root
	// Lang is that of the notes that the import writes.
	Lang string
	// Progress is told what is being done. It may be nil.
	Progress func(string)
}

// move is the state of one import.
type move struct {
	Options
	desk *Desk
	by   accounts.User
	tx   pgx.Tx
	q    *db.Queries

	resources resources.Mover
	contracts contracts.Mover
	records   dublincore.Mover
	harvests  harvests.Mover

	report Report
	// settled says of each row whether the report accounts for it.
	settled []bool
	ledger  ledger
	survey  survey
	pages   []oldPage
	twins   []twin
	// users go by naturalRef, the others by Seeder's keys.
	users                     map[string]accounts.User
	keywords                  map[int64]string
	categories, subcategories map[int64]dublincore.Subject
}

// Import takes a dump in, whole or not at all.
func (d *Desk) Import(
	ctx context.Context, by accounts.User, file io.Reader, o Options,
) (report Report, err error) {
	defer fault.Wrap(&err, "import Seeder's dump")
	if err := by.May(accounts.ManageAccounts); err != nil {
		return report, err
	}
	if o.Progress == nil {
		o.Progress = func(string) {}
	}
	run := func(tx pgx.Tx) error {
		m := &move{
			Options: o, desk: d, by: by, tx: tx, q: db.New(tx), report: newReport(),
			resources: d.c.Resources.Mover(tx, by.Actor()), contracts: d.c.Contracts.Mover(tx, by),
			records: d.c.Records.Mover(tx, by.Actor()), harvests: d.c.Harvests.Mover(tx, by),
		}
		err := m.run(ctx, file)
		report = m.report
		return err
	}
	if o.DryRun {
		err = postgres.Rehearse(ctx, d.c.Pool, run)
	} else {
		err = pgx.BeginFunc(ctx, d.c.Pool, run)
	}
	return report, err
}

func (m *move) run(ctx context.Context, file io.Reader) error {
	if alone, err := m.q.LockImports(ctx); !alone {
		return cmp.Or(err, errors.New("another import from Seeder is under way"))
	}
	if err := m.stage(ctx, file); err != nil {
		return err
	}
	for _, step := range []struct {
		name string
		do   func(context.Context) error
	}{
		{"earlier imports", m.begin},
		{"rights", m.takeSurvey},
		{"users", m.moveUsers},
		{"publishers", m.movePublishers},
		{"contacts", m.moveContacts},
		{"categories", m.moveCategories},
		{"keywords", m.moveKeywords},
		{"sources", m.moveSources},
		{"what has closed since", m.closeSince},
		{"contracts", m.moveContracts},
		{"letters", m.moveLetters},
		{"blacklists", m.moveBlacklists},
		{"collections", m.moveCollections},
		{"quality checks", m.moveChecks},
		{"comments", m.moveComments},
		{"nominations", m.moveNominations},
		{"files", m.moveFiles},
		{"disagreements", m.compare},
		{"old addresses", m.savePages},
	} {
		m.Progress(step.name)
		err := postgres.InTurn(
			func() error { return step.do(ctx) },
			func() error { return m.ledger.save(ctx, m.q) },
		)
		if fault.Wrap(&err, "%s", step.name); err != nil {
			return err
		}
	}
	byRow := func(a, b Remark) int { return cmp.Compare(a.Row, b.Row) }
	slices.SortStableFunc(m.report.Rejected, byRow)
	slices.SortStableFunc(m.report.Warnings, byRow)
	return nil
}

// begin holds off merges first, so that the ledger's IDs stay true.
func (m *move) begin(ctx context.Context) error {
	if _, err := m.resources.Owners(ctx, nil); err != nil {
		return err
	}
	return m.ledger.load(ctx, m.q)
}

// when is the first of these times that an object has, or else the present.
func (m *move) when(o object, fields ...string) time.Time {
	for _, field := range fields {
		if at := o.time(field); !at.IsZero() {
			return at
		}
	}
	return m.desk.c.Clock.Now()
}

// lastChange is the day of an object's last change, but yesterday at the latest.
func (m *move) lastChange(o object) *time.Time {
	clock := m.desk.c.Clock
	return earlier(new(clock.DayOf(m.when(o, "last_changed"))), new(clock.Today().AddDate(0, 0, -1)))
}

// earlier takes nil for no day.
func earlier(a, b *time.Time) *time.Time {
	if a == nil || b != nil && b.Before(*a) {
		return b
	}
	return a
}
