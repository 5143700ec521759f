package native

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
)

const (
	// maxFlights is far above maxRequests, since most flights wait for a host's rest to end.
	maxFlights  = 4096
	reportEvery = time.Second
	keepEvery   = time.Minute
	// maxBurst is how many tasks are dispatched before the loop looks up again.
	maxBurst = 1000
)

// run is one call of Run.
type run struct {
	config   Config
	sink     crawl.Sink
	frontier *frontier
	schedule *schedule
	fetcher  *fetcher
	batch    *batch
	// These are nil for a job without a browser.
	renderer *renderer
	loads    <-chan *task

	flights int
	// charged is the time up to which the seeds' clocks have run.
	charged time.Time
	// more has a value while dispatch has work left.
	more chan struct{}
}

func (r *run) crawl(ctx context.Context) error {
	reports := r.config.Clock.NewTicker(reportEvery)
	defer reports.Stop()
	keeps := r.config.Clock.NewTicker(keepEvery)
	defer keeps.Stop()

	r.charged = r.config.Clock.Now()
	r.sink.Report(ctx, r.results())
	for ctx.Err() == nil {
		if err := cmp.Or(r.dispatch(ctx), r.frontier.err()); err != nil {
			return err
		}
		if r.schedule.unfinished == 0 {
			r.sink.Report(ctx, r.results())
			return r.keep(ctx)
		}
		if err := r.await(ctx, reports.Chan(), keeps.Chan()); err != nil {
			return err
		}
	}
	return cmp.Or(r.windDown(ctx), ctx.Err())
}

// await deals with one event.
func (r *run) await(ctx context.Context, reports, keeps <-chan time.Time) error {
	select {
	case f := <-r.fetcher.done:
		if err := r.land(f); err != nil || !r.batch.isFull() {
			return err
		}
		return r.keep(ctx)
	case t := <-r.loads:
		return r.admit(t)
	case <-reports:
		r.charge()
		r.sink.Report(ctx, r.results())
	case <-keeps:
		if !r.batch.isEmpty() {
			return r.keep(ctx)
		}
	case <-r.more:
	case <-ctx.Done():
	}
	return nil
}

// dispatch starts the flights that may start now.
func (r *run) dispatch(ctx context.Context) error {
	loads := r.schedule.loads
	r.schedule.loads = nil
	for _, t := range loads {
		if err := r.admit(t); err != nil {
			return err
		}
	}
	for range maxBurst {
		if r.flights >= maxFlights {
			return nil
		}
		switch t, known := r.schedule.next(); {
		case t == nil:
			return nil
		case known != nil:
			if err := r.settle(t, known); err != nil {
				return err
			}
		case t.role == roleSeed && t.seed.settings.Engine == crawl.Hand:
			r.show(&flight{task: t, page: new(page)})
		case t.role == roleRobots: // Other seeds may wait for the rules.
			r.launch(ctx, t)
		default:
			r.launch(t.seed.live, t)
		}
	}
	select {
	case r.more <- struct{}{}:
	default:
	}
	return nil
}

func (r *run) launch(ctx context.Context, t *task) {
	r.flights++
	go r.fetcher.fly(ctx, r.schedule.takeOff(t))
}

// windDown keeps what the workers had finished when the context ended.
func (r *run) windDown(ctx context.Context) error {
	for r.flights > 0 {
		if err := r.land(<-r.fetcher.done); err != nil {
			return err
		}
	}
	return r.keep(ctx)
}

func (r *run) discardFlights() {
	for ; r.flights > 0; r.flights-- {
		(<-r.fetcher.done).discard()
	}
}

func (r *run) charge() {
	now := r.config.Clock.Now()
	r.schedule.pass(now.Sub(r.charged))
	r.charged = now
}

func (r *run) results() []crawl.Result {
	results := make([]crawl.Result, len(r.frontier.seeds))
	for i, s := range r.frontier.seeds {
		results[i] = s.snapshot()
	}
	return results
}
