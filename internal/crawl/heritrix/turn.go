package heritrix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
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

// build gives no proxy for a round that has nothing left to do.
func (r *run) build(ctx context.Context) (*reach.Proxy, error) {
	isNew := r.state.Name == ""
	if !isNew {
		if err := r.attach(ctx); err != nil {
			return nil, err
		}
		if r.roundHasEnded() {
			return nil, r.endRound(ctx)
		}
	}
	r.placing.Lock()
	defer r.placing.Unlock()
	if isNew {
		if err := r.startRound(ctx); err != nil {
			return nil, err
		}
		if err := r.attach(ctx); err != nil {
			return nil, err
		}
	} else if h := r.remote.health(ctx); h.Jobs >= h.Capacity {
		return nil, crawl.NotNow{Reason: crawl.EnginesBusy, Detail: h.Name}
	}
	proxy, err := r.remote.startProxy(ctx, r.gate.Dial)
	if err != nil {
		return nil, err
	}
	if err := r.configure(ctx, proxy.Address()); err != nil {
		proxy.Stop()
		return nil, err
	}
	return proxy, nil
}

func (r *run) configure(ctx context.Context, proxy netip.AddrPort) error {
	v := newValues(r.config.Config, r.job, r.state.Name, r.state.Seeds)
	v.ProxyHost, v.ProxyPort = escape(proxy.Addr().String()), proxy.Port()
	v.OutOfTime = r.state.OutOfTime
	// The engine's own count of the time also has what its launches took.
	v.MaxSeconds = int64(2 * (r.state.Elapsed + longestTurn).Seconds())
	var lines string
	for n, i := range r.state.Seeds {
		lines += r.tags[i] + "\n"
		v.Seeds[n].Dropped = r.ledger.HasEnded(i)
	}
	beans, err := render(r.job.Template, v)
	if err != nil {
		return err
	}
	return r.remote.build(ctx, map[string]string{"crawler-beans.cxml": beans, "seeds.txt": lines})
}

func (r *run) start(ctx context.Context) error {
	before, err := r.launches(ctx)
	if err != nil {
		return err
	}
	if len(before) > 0 {
		time.Sleep(time.Second) // A launch's folder is named by the second.
	}
	if err := r.remote.launch(ctx); err != nil {
		return err
	}
	after, err := r.launches(ctx)
	if err != nil || len(after) <= len(before) {
		return cmp.Or(err, errors.New("the launch has made no folder"))
	}
	r.launch, r.closed, r.dirty, r.unanswered = after[len(after)-1], 0, true, false
	return nil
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
