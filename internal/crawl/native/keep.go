package native

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
)

// keepGrace is how long a sink may still take once the job's context has ended.
const keepGrace = 10 * time.Minute

var errKeepTooSlow = errors.New("it took too long after the stop")

// keep hands the batch to the sink, with the state that it leaves.
func (r *run) keep(ctx context.Context) error {
	r.charge()
	// The time that the sink takes is not the seeds'.
	defer func() { r.charged = r.config.Clock.Now() }()
	batch, err := r.finishBatch()
	if err != nil {
		return err
	}
	ctx, cancel := r.outlast(ctx)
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

// outlast returns a context that ends keepGrace after ctx does.
func (r *run) outlast(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		timer := r.config.Clock.AfterFunc(keepGrace, cancel)
		context.AfterFunc(later, func() { timer.Stop() })
	})
	return later, func() {
		stop()
		cancel()
	}
}
