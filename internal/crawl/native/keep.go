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
	checkpoint, err := saveSeeds(r.seeds)
	if err != nil {
		return err
	}
	files, log, err := r.batch.finish()
	if err != nil {
		return err
	}
	ctx, cancel := r.outlast(ctx)
	defer cancel()
	batch := crawl.Batch{Files: files, Log: log, Checkpoint: checkpoint, Results: r.results()}
	if err := r.sink.Keep(ctx, batch); err != nil {
		if ctx.Err() != nil {
			err = errKeepTooSlow // The context's own error would pass for a clean stop.
		}
		return fmt.Errorf("keep a batch: %w", err)
	}
	for _, path := range append(files, log) {
		// A sink may move a file instead of copying it.
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("remove a kept file: %w", err)
		}
	}
	return nil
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
