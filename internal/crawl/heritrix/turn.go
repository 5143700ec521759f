package heritrix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/waadmin/waadmin/internal/system/reach"
)

const (
	pollEvery = 500 * time.Millisecond
	keepEvery = time.Minute
	// longestTurn is less than the time after which Heritrix ends a job by itself.
	longestTurn = time.Hour
)

// turn works on a round until that ends or is told to stop.
func (r *run) turn(ctx context.Context, stop <-chan struct{}) error {
	proxy, err := r.build(ctx)
	if proxy == nil {
		return err
	}
	defer proxy.Stop()
	if err = r.start(ctx); err == nil {
		err = r.watch(ctx, proxy, stop)
	}
	if _, isAway := errors.AsType[awayError](err); err != nil && !isAway {
		proxy.Stop()
		_ = r.remote.halt(ctx) // Else it would hold its place until the next try.
	}
	return err
}

func (r *run) watch(ctx context.Context, proxy *reach.Proxy, stop <-chan struct{}) error {
	clock, before := r.config.Clock, r.state.Elapsed
	start, kept := clock.Now(), clock.Now()
	polls := time.NewTicker(pollEvery) // The engine's pace is the real clock's.
	defer polls.Stop()
	for {
		s, err := r.poll(ctx, proxy)
		r.state.Elapsed = before + clock.Since(start)
		limit := r.job.Settings.MaxTime
		switch {
		case err != nil:
			return err
		case s.State == stateFinished:
			return r.finish(ctx, s)
		case limit > 0 && r.state.Elapsed >= limit && !r.state.OutOfTime:
			return r.rest(ctx, proxy, func() { r.state.OutOfTime = true })
		case clock.Since(start) >= longestTurn:
			return r.rest(ctx, proxy, func() {})
		case clock.Since(kept) >= keepEvery:
			if err := r.checkpoint(ctx); err != nil {
				return err
			}
			if err := r.collect(ctx, false, func() {}); err != nil {
				return err
			}
			kept = clock.Now()
		}
		select {
		case <-stop:
			return r.rest(ctx, proxy, func() {})
		case <-polls.C:
		}
	}
}

func (r *run) poll(ctx context.Context, proxy *reach.Proxy) (status, error) {
	s, err := r.remote.status(ctx)
	if err == nil && s.State == "" || errors.Is(err, fs.ErrNotExist) {
		err = awayError{fmt.Errorf("%s has dropped the job, as after a restart", r.remote.Name)}
	}
	if err == nil {
		err = r.readLive(ctx, s)
	}
	if err == nil && r.unanswered && !proxy.Used() {
		err = fmt.Errorf("%s cannot reach the guarding proxy at %s", r.remote.Name, proxy.Address())
	}
	r.ledger.Report(ctx, s.Queued, r.state.Seeds...)
	return s, err
}

// checkpoint closes the files that hold all that has been read of the log.
func (r *run) checkpoint(ctx context.Context) error {
	read := r.state.Read[r.launch]
	if err := cmp.Or(r.remote.do(ctx, "checkpoint"), r.readClosed(ctx, r.launch)); err != nil {
		return err
	}
	if r.closed < read {
		return errors.New("the engine could not make a checkpoint")
	}
	return nil
}

// rest stops the round where it is.
func (r *run) rest(ctx context.Context, proxy *reach.Proxy, then func()) error {
	if err := r.remote.do(ctx, "pause"); err != nil {
		return err
	}
	// A long download is not waited for: the checkpoint has it as still to do.
	brief, cancel := context.WithTimeout(ctx, 5*time.Second)
	s, _ := r.remote.await(brief, statePaused, stateFinished)
	if cancel(); s.State == stateFinished {
		if err := r.readLive(ctx, s); err != nil {
			return err
		}
		return r.finish(ctx, s)
	}
	if err := r.checkpoint(ctx); err != nil {
		return err
	}
	proxy.Stop()
	if err := r.remote.terminate(ctx, s); err != nil {
		return err
	}
	if err := r.collect(ctx, true, then); err != nil {
		return err
	}
	r.dirty = false
	return r.remote.halt(ctx)
}

func (r *run) finish(ctx context.Context, s status) error {
	if s.Exit != stateFinished {
		return fmt.Errorf("the engine has ended the job as %s", s.Exit)
	}
	err := r.collect(ctx, true, func() {
		for _, i := range r.state.Seeds {
			r.ledger.End(i, "", "")
		}
	})
	if err != nil {
		return err
	}
	r.dirty = false
	return r.endRound(ctx)
}

// endRound comes only when all the files are kept.
func (r *run) endRound(ctx context.Context) error {
	if err := r.remote.halt(ctx); err != nil {
		return err
	}
	// Heritrix before 3.14 passes this over, and keeps the folder.
	if !r.state.Damaged {
		_ = r.remote.do(ctx, "delete")
	}
	r.state = state{}
	return nil
}
