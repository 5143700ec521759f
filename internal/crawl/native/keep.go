package native

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/waadmin/waadmin/internal/crawl"
)

var errKeepTooSlow = errors.New("it took too long after the stop")

// keep hands the batch to the sink, with the state that it leaves.
func (r *run) keep(ctx context.Context) error {
	r.charge()
	// The time that the sink takes is not the seeds'.
	defer func() { r.charged = r.config.Clock.Now() }()
	// With nothing in flight, the browser has closed and has no more to tell.
	if err := r.endQuarantine(r.flights == 0 || r.schedule.unfinished == 0); err != nil {
		return err
	}
	batch, err := r.finishBatch()
	if err != nil {
		return err
	}
	ctx, cancel := crawl.Outlast(ctx, r.config.Clock)
	defer cancel()
	if err := r.sink.Keep(ctx, batch); err != nil {
		if ctx.Err() != nil {
			err = errKeepTooSlow // The context's own error would pass for a clean stop.
		}
		return fmt.Errorf("keep a batch: %w", err)
	}
	r.fetcher.held.forget()
	for _, path := range append([]string{batch.Log, batch.Journal}, batch.Files...) {
		// A sink may move a file instead of copying it.
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("remove a kept file: %w", err)
		}
	}
	return nil
}

func (r *run) finishBatch() (batch crawl.Batch, err error) {
	if err := r.frontier.err(); err != nil {
		return batch, err
	}
	if batch.Checkpoint, err = writeCheckpoint(r.frontier); err != nil {
		return batch, err
	}
	if batch.Journal, err = r.frontier.journal.finish(); err != nil {
		return batch, err
	}
	batch.Results = r.results()
	batch.Files, batch.Log, err = r.batch.finish()
	return batch, err
}
