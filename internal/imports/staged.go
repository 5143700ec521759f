package imports

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
)

// State is how far a staged import has come.
type State string

// The states.
const (
	Previewing State = "previewing"
	Previewed  State = "previewed"
	Importing  State = "importing"
	Done       State = "done"
	// Refused is for a file that cannot be read, and Failed for a fault of ours.
	Refused State = "refused"
	Failed  State = "failed"
)

// Working reports whether a job is, or should be, at work.
func (s State) Working() bool { return s == Previewing || s == Importing }

// Reading is what the last job made of the file.
type Reading struct {
	Layout  sheet.Layout `json:"layout"`
	Report  Report       `json:"report"`
	Refusal *sheet.Error `json:"refusal,omitempty"`
	// Effect is what the kind's Rehearse gave.
	Effect json.RawMessage `json:"effect,omitempty"`
}

// Staged is a file that was handed in on a page.
type Staged struct {
	ID int64
	// Kind is the name of a Kind, and Name the file's. Pasted text has none.
	Kind, Name string
	State      State
	// Attempt rises with each request, and serves a form as its version.
	Attempt int32
	Options Options
	// Columns are those of its Kind.
	Columns []sheet.Column
	Reading
	RowsRead  int
	ChangedAt time.Time

	uploadID int64
}

// Stalled reports whether the job has shown no progress for long.
func (s Staged) Stalled(now time.Time) bool {
	return s.State.Working() && now.Sub(s.ChangedAt) > 2*time.Minute
}

// Stage stores a file, and has its preview made.
func (d *Desk) Stage(
	ctx context.Context, by accounts.User, kind string, in uploads.Incoming,
) (id int64, err error) {
	defer fault.Wrap(&err, "take in a list of %s", kind)
	if _, err := d.Kind(by, kind); err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		file, err := uploads.Put(ctx, tx, in, sheet.MaxBytes)
		if err != nil {
			return err
		}
		id, err = db.New(tx).InsertImport(ctx, db.InsertImportParams{
			Kind: kind, Name: file.Name, UploadID: file.ID, ChangedAt: d.clock.Now(),
		})
		if err != nil {
			return err
		}
		_, err = d.queue.InsertTx(ctx, tx, jobArgs{ID: id, Attempt: 1, By: by.Actor()}, nil)
		return err
	})
	return id, err
}

// Staged finds a staged import, if the user may import its kind.
func (d *Desk) Staged(ctx context.Context, by accounts.User, id int64) (s Staged, err error) {
	defer fault.Wrap(&err, "find import %d", id)
	if s, err = d.load(ctx, id); err != nil {
		return s, err
	}
	kind, err := d.Kind(by, s.Kind)
	s.Columns = kind.Columns
	return s, err
}

// Recent lists the latest staged imports of a kind.
func (d *Desk) Recent(ctx context.Context, kind string) (_ []Staged, err error) {
	defer fault.Wrap(&err, "list imports")
	ids, err := db.New(d.pool).RecentImports(ctx, kind)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(ids, func(id int64) (Staged, error) { return d.load(ctx, id) })
}

func (d *Desk) load(ctx context.Context, id int64) (Staged, error) {
	row, err := postgres.Found(db.New(d.pool).ImportByID(ctx, id))
	if err != nil {
		return Staged{}, err
	}
	s := Staged{
		ID: row.ID, Kind: row.Kind, Name: row.Name, State: State(row.State), Attempt: row.Attempt,
		RowsRead: int(row.RowsRead), ChangedAt: row.ChangedAt, uploadID: postgres.Value(row.UploadID),
	}
	err = errors.Join(
		json.Unmarshal(row.Options, &s.Options), json.Unmarshal(row.Reading, &s.Reading),
	)
	return s, err
}

func (d *Desk) request(ctx context.Context, by accounts.User, s Staged, to State, o Options) error {
	if _, err := d.Kind(by, s.Kind); err != nil {
		return err
	}
	options, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		err := postgres.Changed(db.New(tx).RestartImport(ctx, db.RestartImportParams{
			ID: s.ID, Attempt: s.Attempt, OldState: string(s.State),
			State: string(to), Options: options, ChangedAt: d.clock.Now(),
		}))
		if err != nil {
			return err
		}
		_, err = d.queue.InsertTx(
			ctx, tx, jobArgs{ID: s.ID, Attempt: s.Attempt + 1, By: by.Actor()}, nil,
		)
		return err
	})
}
