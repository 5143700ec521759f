package harvests

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

const releaseTimeout = 10 * time.Second

// work crawls a job until it is done or ctx ends, and reports whether it is
// done. If the last attempt breaks down, the job is closed as failed.
func (d *Desk) work(ctx context.Context, id jobID, lastAttempt bool) (done bool, err error) {
	defer fault.Wrap(&err, "job %d of run %d", id.Number, id.RunID)
	l, err := d.claim(ctx, id)
	if errors.Is(err, errNotClaimed) {
		return db.New(d.pool).JobIsDone(ctx, db.JobIsDoneParams(id))
	}
	if err != nil {
		return false, err
	}
	d.log.InfoContext(ctx, "job started", "job", l.job.Name, "resumed", l.job.Checkpoint != nil)
	finished, trouble := l.crawl(ctx)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	done, err = l.release(ctx, finished || trouble != nil && lastAttempt, trouble)
	d.log.InfoContext(ctx, "job stopped", "job", l.job.Name, "done", done)
	return done, errors.Join(trouble, err)
}

// crawl runs the backend. Being told to stop is no trouble.
func (l *lease) crawl(ctx context.Context) (finished bool, trouble error) {
	if l.cancelled {
		return false, nil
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
