package harvests

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"sync"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

const (
	releaseTimeout = 10 * time.Second
	// With the pauses between them, these span about an hour and a quarter.
	maxFailures = 8
)

var errWorkersDied = errors.New("the workers that took this job died, time after time")

// attempt is how one turn at a job ended.
type attempt struct {
	done bool
	// pause is how long to wait before the next.
	pause time.Duration
}

// work crawls a job until it is done or ctx ends.
func (d *Desk) work(ctx context.Context, id jobID) (a attempt, err error) {
	defer fault.Wrap(&err, "job %d of run %d", id.Number, id.RunID)
	a.pause = reviveInterval
	if err := d.archive.CheckStore(ctx); err != nil {
		return a, err
	}
	l, err := d.claim(ctx, id)
	if errors.Is(err, errNotClaimed) {
		a.done, err = db.New(d.pool).JobIsDone(ctx, db.JobIsDoneParams(id))
		return a, err
	}
	if err != nil {
		return a, err
	}
	d.log.InfoContext(ctx, "job started", "job", l.job.Name, "resumed", l.job.Checkpoint != nil)
	finished, trouble := l.crawl(ctx)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	a.done, err = l.release(ctx, finished, trouble)
	a.pause = time.Duration(math.Pow(float64(l.failures), 4)) * time.Second
	d.log.InfoContext(ctx, "job stopped", "job", l.job.Name, "done", a.done)
	return a, errors.Join(trouble, err)
}

// crawl runs the backend. Being told to stop is no trouble.
func (l *lease) crawl(ctx context.Context) (finished bool, trouble error) {
	defer func() {
		if value := recover(); value != nil {
			l.log.ErrorContext(ctx, "the crawler panicked", "stack", string(debug.Stack()))
			trouble = fmt.Errorf("the crawler panicked: %v", value)
		}
	}()
	if l.cancelled {
		return false, nil
	}
	if l.failures >= maxFailures {
		return false, errWorkersDied
	}
	backend := l.backends[l.job.Settings.Engine]
	if backend == nil {
		return false, fmt.Errorf("this worker has no engine %q", l.job.Settings.Engine)
	}
	// The lease outlasts ctx: a stopped backend still has files to hand over.
	holdCtx, letGo := context.WithCancel(context.WithoutCancel(ctx))
	ctx, stop := context.WithCancel(ctx)
	var holder sync.WaitGroup
	holder.Go(func() { l.hold(holdCtx, stop) })
	defer holder.Wait()
	defer letGo()
	defer stop()

	err := backend.Run(ctx, l.job, l)
	if err == nil {
		return true, nil
	}
	if errors.Is(err, errLeaseLost) || ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return false, nil
	}
	return false, err
}
