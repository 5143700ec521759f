package imports

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
)

const batchRows = 2000

// batchBytes ends a batch of very long rows early, so that it fits in memory.
const batchBytes = 8 << 20

// Watcher is told each batch of rows, once their outcome is settled.
type Watcher func(layout sheet.Layout, rows []Row) error

// Run imports a file. A bad row is reported and left out; a file that cannot
// be read adds nothing. The watcher may be nil.
func (d *Desk) Run(
	ctx context.Context, by accounts.User, kindName string, file io.Reader, o Options, watch Watcher,
) (report Report, err error) {
	defer fault.Wrap(&err, "import %s", kindName)
	kind, err := d.Kind(by, kindName)
	if err != nil {
		return report, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		reading, err := run(ctx, kind, Job{Options: o, Tx: tx, By: by.Actor()}, file, watch)
		report = reading.Report
		return err
	})
	return report, err
}

type batch struct {
	rows  []Row
	store Store
}

func run(
	ctx context.Context, kind Kind, job Job, file io.Reader, watch Watcher,
) (r Reading, err error) {
	read := func(tx pgx.Tx, kind Kind) (err error) {
		job.Tx = tx
		r.Report, r.Layout, err = runRows(ctx, kind, job, file, watch)
		return err
	}
	if !job.DryRun || kind.Rehearse == nil {
		err = read(job.Tx, kind)
		return r, err
	}
	effect, err := kind.Rehearse(ctx, read)
	if err == nil && effect != nil {
		r.Effect, err = json.Marshal(effect)
	}
	return r, err
}

func runRows(
	ctx context.Context, kind Kind, job Job, file io.Reader, watch Watcher,
) (report Report, layout sheet.Layout, err error) {
	file, stop := kind.table(file)
	defer stop()
	table, err := sheet.OpenAs(file, kind.Columns, job.Choice)
	if err != nil {
		return report, layout, err
	}
	defer table.Close()
	layout = table.Layout()
	if job.Seen, err = newSeen(ctx, job); err != nil {
		return report, layout, err
	}
	read, err := kind.Start(ctx, job)
	if err != nil {
		return report, layout, err
	}
	// The statements keep the outer context: cancelling one would close its connection.
	group, reading := errgroup.WithContext(ctx)
	batches := make(chan batch)
	group.Go(func() error {
		defer close(batches)
		return readBatches(reading, table, read, batches)
	})
	group.Go(func() error {
		for b := range batches {
			if err := job.settle(ctx, b); err != nil {
				return err
			}
			if report.add(b.rows); watch == nil {
				continue
			}
			if err := watch(layout, b.rows); err != nil {
				return err
			}
		}
		return nil
	})
	err = group.Wait()
	return report, layout, err
}

func (job Job) settle(ctx context.Context, b batch) error {
	// A plan made while the tables were small would read them whole for each row.
	if _, err := job.Tx.Exec(ctx, "DISCARD PLANS"); err != nil {
		return err
	}
	if err := b.store(ctx); err != nil {
		return err
	}
	return job.Seen.flush(ctx)
}

func readBatches(ctx context.Context, table *sheet.Reader, read Reader, to chan<- batch) error {
	for {
		rows, err := nextRows(table)
		if err != nil || len(rows) == 0 {
			return err
		}
		select {
		case to <- batch{rows, read(rows)}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func nextRows(table *sheet.Reader) ([]Row, error) {
	rows := make([]Row, 0, batchRows)
	for size := 0; len(rows) < batchRows && size < batchBytes; {
		row, err := table.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, cell := range row.Cells() {
			size += len(cell) + 16
		}
		rows = append(rows, Row{Source: row, Number: row.Number, Outcome: Created})
	}
	return rows, nil
}
