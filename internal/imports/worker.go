package imports

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
)

const (
	// Imports have their own queue, so that they never hold up a short job.
	queue = "imports"
	// KeptDays is how long a staged import outlives its last change.
	KeptDays = 7
)

type jobArgs struct {
	ID      int64       `json:"id"`
	Attempt int32       `json:"attempt"`
	By      audit.Actor `json:"by"`
}

func (jobArgs) Kind() string { return "imports.read" }

func (jobArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: queue, MaxAttempts: 3}
}

type sweepArgs struct{}

func (sweepArgs) Kind() string { return "imports.sweep" }

// AddWorkers adds the job that previews or imports a staged file, and the one that drops old ones.
func (d *Desk) AddWorkers(config *river.Config) {
	config.Queues[queue] = river.QueueConfig{MaxWorkers: 2}
	postgres.AddWorker(config, 3*time.Hour, d.work)
	postgres.AddPeriodic[sweepArgs](config, time.Hour, d.Sweep)
}

func (d *Desk) work(ctx context.Context, args jobArgs) (err error) {
	defer fault.Wrap(&err, "work on import %d", args.ID)
	s, err := d.load(ctx, args.ID)
	if errors.Is(err, fault.ErrNotFound) ||
		err == nil && (s.Attempt != args.Attempt || !s.State.Working()) {
		return nil
	}
	if err != nil {
		return err
	}
	kind, err := d.kind(s.Kind)
	if err != nil {
		return err
	}
	file, err := uploads.Open(ctx, d.pool, s.uploadID)
	if err != nil {
		return err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		return d.read(ctx, kind, Job{Options: s.Options, Tx: tx, By: args.By}, s, file.Content)
	})
	refusal, refused := errors.AsType[*sheet.Error](err)
	switch {
	case refused:
		// What can be seen of the file lets the user mend the mapping.
		again, stop := kind.table(io.NewSectionReader(file.Content, 0, file.Size))
		defer stop()
		layout, _ := sheet.Inspect(again, kind.Columns, s.Options.Choice)
		return d.finish(ctx, d.pool, s, Refused, Reading{Layout: layout, Refusal: refusal})
	case err == nil, errors.Is(err, fault.ErrConflict): // A later request has taken over.
		return nil
	case ctx.Err() != nil:
		return err
	}
	return errors.Join(err, d.finish(ctx, d.pool, s, Failed, s.Reading))
}

// read commits the rows' outcomes and the new state together with what is imported.
func (d *Desk) read(ctx context.Context, kind Kind, job Job, s Staged, file io.Reader) error {
	if err := db.New(job.Tx).DeleteImportRows(ctx, s.ID); err != nil {
		return err
	}
	job.DryRun = s.State == Previewing
	progress := db.NoteImportProgressParams{ID: s.ID, Attempt: s.Attempt}
	reading, err := run(ctx, kind, job, file, func(_ sheet.Layout, rows []Row) error {
		progress.RowsRead, progress.ChangedAt = progress.RowsRead+int32(len(rows)), d.clock.Now()
		if err := postgres.Changed(db.New(d.pool).NoteImportProgress(ctx, progress)); err != nil {
			return err
		}
		return storeRows(ctx, job.Tx, s.ID, rows)
	})
	if err != nil {
		return err
	}
	if job.DryRun {
		return d.finish(ctx, job.Tx, s, Previewed, reading)
	}
	if err := d.finish(ctx, job.Tx, s, Done, reading); err != nil {
		return err
	}
	return uploads.Delete(ctx, job.Tx, s.uploadID)
}

func (d *Desk) finish(ctx context.Context, tx db.DBTX, s Staged, state State, r Reading) error {
	reading, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return postgres.Changed(db.New(tx).FinishImport(ctx, db.FinishImportParams{
		ID: s.ID, Attempt: s.Attempt, State: string(state), Reading: reading, ChangedAt: d.clock.Now(),
	}))
}

// Sweep drops the staged imports that nobody has touched for KeptDays.
func (d *Desk) Sweep(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "drop old imports")
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		files, err := db.New(tx).DeleteOldImports(ctx, d.clock.Now().AddDate(0, 0, -KeptDays))
		if err != nil {
			return err
		}
		return uploads.Delete(ctx, tx, files...)
	})
}
