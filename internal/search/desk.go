// Package search keeps the text of captures, and finds it for those who may see them.
// An index only proposes texts: the access function decides on each at every search.
package search

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/search/db"
)

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     calendar.Clock
	Queue     *river.Client[pgx.Tx]
	Archive   *archive.Archive
	Access    *access.Desk
	Resources *resources.Desk
	Index     Index
	PDFs      *extract.PDFs
}

// Desk is the full text.
type Desk struct {
	Config
	// searching holds a token for each search under way.
	searching chan struct{}
}

// New makes the desk.
func New(c Config) *Desk { return &Desk{c, make(chan struct{}, searchesAtOnce)} }

// Object names the settings in the history.
func Object() audit.Object { return audit.Object{Kind: audit.SearchSettings, ID: 1} }

// Settings say what is indexed.
type Settings struct {
	// Everything takes in the captures that no contract covers, too.
	Everything bool  `form:"everything"`
	Version    int64 `form:"version"`
}

// Settings gives them.
func (d *Desk) Settings(ctx context.Context) (Settings, error) {
	row, err := db.New(d.Pool).Settings(ctx)
	return Settings{row.Everything, row.Version}, err
}

// Configure changes them. What is indexed already stays.
func (d *Desk) Configure(ctx context.Context, by accounts.User, in Settings) (err error) {
	defer fault.Wrap(&err, "change the settings of search")
	old, err := d.Settings(ctx)
	if err := cmp.Or(by.May(accounts.Configure), err); err != nil {
		return err
	}
	fields := func(s Settings) audit.Fields {
		return audit.Fields{{"everything", audit.Flag(s.Everything)}}
	}
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		err := postgres.Changed(q.UpdateSettings(ctx, db.UpdateSettingsParams(in)))
		if err == nil && in.Everything && !old.Everything {
			err = q.ForgetFileTasks(ctx)
		}
		if err != nil {
			return err
		}
		return d.note(ctx, tx, by, "search.configure", audit.Diff(fields(old), fields(in)))
	})
}

func (d *Desk) note(
	ctx context.Context, tx pgx.Tx, by accounts.User, action string, changes []audit.Change,
) error {
	return audit.Write(ctx, tx, audit.Entry{
		At: d.Clock.Now(), By: by.Actor(), Action: action, Subject: Object(), Changes: changes,
	})
}

// Rebuild empties the index, and has the workers read every text again.
func (d *Desk) Rebuild(ctx context.Context, by accounts.User) (err error) {
	defer fault.Wrap(&err, "empty the index of texts")
	if err := by.May(accounts.Keep); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		return postgres.InTurn(
			func() error { return db.New(tx).UseIndex(ctx, d.Index.String()) },
			func() error { return db.New(tx).ForgetTexts(ctx) },
			func() error { return db.New(tx).DoubtAll(ctx) },
			func() error { return d.Index.Clear(ctx, tx) },
			func() error { return d.note(ctx, tx, by, "search.rebuild", nil) },
		)
	})
}

// Adopt starts the index afresh if the texts lie in another one, but only if this one
// was named: a process that merely lacks its flag must not undo weeks of work.
func (d *Desk) Adopt(ctx context.Context, named bool) error {
	row, err := db.New(d.Pool).Settings(ctx)
	switch {
	case err != nil || row.IndexName == d.Index.String():
		return err
	case !named:
		return fmt.Errorf("the texts are in %s: give that as --search-url, "+
			"or --search-url postgres to index them anew here", row.IndexName)
	}
	return d.Rebuild(ctx, accounts.CommandLine())
}
