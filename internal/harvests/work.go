package harvests

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

const (
	releaseTimeout = time.Minute
	// A job whose sites are taken asks again this soon.
	claimPause = 3 * time.Second
	// With the pauses between them, these span about an hour and a quarter.
	maxFailures = 8
)

var errWorkersDied = errors.New("the workers that took this job died, time after time")

// attempt is how one turn at a job ended.
type attempt struct {
	// done is also for a paused run, whose jobs are queued anew when it goes on.
	done bool
	// pause is how long to wait before the next.
	pause   time.Duration
	claimed bool
	// waits is why the job could not start, or zero.
	waits crawl.NotNow
}

// work crawls a job until it is done or ctx ends.
func (d *Desk) work(ctx context.Context, id jobID, givesWay bool) (a attempt, err error) {
	defer fault.Wrap(&err, "job %d of run %d", id.Number, id.RunID)
	a.pause = reviveInterval
	resting, err := db.New(d.pool).JobIsResting(ctx, db.JobIsRestingParams(id))
	if a.done = resting.Done || resting.Paused; err != nil || a.done {
		return a, err
	}
	if err := d.archive.CheckStore(ctx); err != nil {
		return a, err
	}
	if roomy, err := d.checkRoom(ctx); !roomy {
		return a, err
	}
	l, err := d.claim(ctx, id, givesWay)
	if errors.Is(err, errNotClaimed) {
		return attempt{pause: claimPause}, nil
	}
	if err != nil {
		return a, err
	}
	return l.takeTurn(ctx)
}

func (l *lease) takeTurn(ctx context.Context) (a attempt, err error) {
	if !l.hasWaited {
		l.log.InfoContext(ctx, "job started", "job", l.job.Name, "resumed", l.job.Checkpoint != nil)
	}
	finished, trouble := l.crawl(ctx)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	a.done, err = l.release(ctx, finished, trouble)
	a.pause = time.Duration(math.Pow(float64(l.failures), 4)) * time.Second
	if a.claimed, a.waits = true, l.waits; a.waits.Reason == "" {
		l.log.InfoContext(ctx, "job stopped", "job", l.job.Name, "done", a.done)
	} else if a.pause = pauseFor(a.waits.Reason); !l.hasWaited {
		l.log.WarnContext(ctx, "job waits", "job", l.job.Name, "cause", a.waits)
	}
	return a, errors.Join(trouble, err)
}

func pauseFor(reason crawl.Wait) time.Duration {
	if reason == crawl.RateLimited {
		return 15 * time.Minute
	}
	return claimPause
}

// crawl runs the backend. Being told to stop is no trouble.
func (l *lease) crawl(ctx context.Context) (finished bool, trouble error) {
	defer func() {
		if value := recover(); value != nil {
			l.log.ErrorContext(ctx, "the crawler panicked", "stack", string(debug.Stack()))
			trouble = fmt.Errorf("the crawler panicked: %v", value)
		}
	}()
	// An outside engine may still be at work, and hold files.
	if l.cancelled != "" && (l.job.Checkpoint == nil || !l.job.Settings.Engine.IsOutside()) {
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

	err := l.prepare(ctx)
	if err == nil {
		err = backend.Run(ctx, l.job, l)
	}
	if err == nil {
		return true, nil
	}
	// A full disk is waited out, however often it comes.
	_, short := l.room.shortage()
	if errors.As(err, &l.waits) || errors.Is(err, errLeaseLost) ||
		short && errors.Is(err, syscall.ENOSPC) ||
		ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return false, nil
	}
	return false, err
}
