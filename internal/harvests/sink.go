package harvests

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

// Report shows a job's progress on its run's page.
func (l *lease) Report(ctx context.Context, results []crawl.Result) {
	l.meter.note(l.clock.Now(), results)
	err := l.saveFigures(ctx, l.pool, results, false)
	if err == nil {
		l.remember(results, false)
		err = l.checkLimits(ctx)
	}
	if err != nil && ctx.Err() == nil {
		l.log.WarnContext(ctx, "progress not saved", "job", l.job.Name, "error", err)
	}
}

// Keep stores a batch's files, and then commits their index, the results and
// the checkpoint as one. After a crash, the job goes on from exactly there.
func (l *lease) Keep(ctx context.Context, batch crawl.Batch) (err error) {
	defer fault.Wrap(&err, "keep the files of %s", l.job.Name)
	var files []archive.File
	for _, path := range batch.Files {
		file, err := l.archive.Store(ctx, path)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	var log archive.File
	if batch.Log != "" {
		if log, err = l.archive.Store(ctx, batch.Log); err != nil {
			return err
		}
	}
	if err := l.persist(ctx, func() error { return l.commit(ctx, batch, files, log) }); err != nil {
		return err
	}
	l.failures, l.batches = 0, l.batches+1
	l.remember(batch.Results, true)
	return nil
}

// persist waits for a database that is away, and bears for half a minute with one that
// refuses, since a batch that is given up must be fetched again, or after a cancel is lost.
func (l *lease) persist(ctx context.Context, commit func() error) error {
	for pause := time.Second; ; pause *= 2 {
		err := commit()
		if err == nil || errors.Is(err, errLeaseLost) {
			return err
		}
		if l.pool.Ping(ctx) != nil {
			pause = time.Second
		} else if pause > 16*time.Second {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-l.clock.After(pause):
		}
	}
}

func (l *lease) commit(
	ctx context.Context, batch crawl.Batch, files []archive.File, log archive.File,
) error {
	return pgx.BeginFunc(ctx, l.pool, func(tx pgx.Tx) error {
		if err := l.register(ctx, tx, files, log); err != nil {
			return err
		}
		if err := l.appendJournal(ctx, tx, batch.Journal); err != nil {
			return err
		}
		// This comes after the slow part, since its lock holds up the lease.
		saved, err := db.New(tx).SaveCheckpoint(ctx, db.SaveCheckpointParams{
			RunID: l.RunID, Number: l.Number, Lease: l.token, Checkpoint: batch.Checkpoint,
			Batches: l.batches + 1,
		})
		if err != nil {
			return err
		}
		if saved == 0 {
			return errLeaseLost
		}
		return l.saveFigures(ctx, tx, batch.Results, true)
	})
}

func (l *lease) register(
	ctx context.Context, tx pgx.Tx, files []archive.File, log archive.File,
) error {
	link := func(file archive.File, err error) error {
		if err != nil {
			return err
		}
		if file.Problems > 0 {
			l.log.ErrorContext(ctx, "a stored file is damaged", "file", file.Name)
		}
		return db.New(tx).InsertRunFile(ctx, db.InsertRunFileParams{RunID: l.RunID, FileID: file.ID})
	}
	for _, file := range files {
		if err := link(l.archive.Register(ctx, tx, file)); err != nil {
			return err
		}
	}
	if log.Name == "" {
		return nil
	}
	return link(l.archive.RegisterLog(ctx, tx, log))
}
