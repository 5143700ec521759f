package native

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
)

const (
	maxFlights  = 64
	reportEvery = 500 * time.Millisecond
	keepEvery   = time.Minute
)

// run is one call of Run.
type run struct {
	config   Config
	sink     crawl.Sink
	seeds    []*seed
	schedule *schedule
	fetcher  *fetcher
	batch    *batch

	done       chan *fetched
	flights    int
	unreported bool
}

func (r *run) crawl(ctx context.Context) error {
	reports := r.config.Clock.NewTicker(reportEvery)
	defer reports.Stop()
	keeps := r.config.Clock.NewTicker(keepEvery)
	defer keeps.Stop()

	r.sink.Report(ctx, r.results())
	for ctx.Err() == nil {
		if err := r.dispatch(ctx); err != nil {
			return err
		}
		if r.schedule.unfinished == 0 && r.flights == 0 {
			r.report(ctx)
			return r.keep(ctx)
		}
		var err error
		select {
		case f := <-r.done:
			err = r.land(f)
		case h := <-r.schedule.hosts.woken:
			r.schedule.hosts.wake(h)
		case <-reports.Chan():
			r.report(ctx)
		case <-keeps.Chan():
			if !r.batch.isEmpty() {
				err = r.keep(ctx)
			}
		case <-ctx.Done():
		}
		if err == nil && r.batch.isFull() {
			err = r.keep(ctx)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(r.windDown(ctx), ctx.Err())
}

// dispatch starts every fetch that may start now.
func (r *run) dispatch(ctx context.Context) error {
	for r.flights < maxFlights {
		t, known := r.schedule.next()
		if t == nil {
			break
		}
		if known != nil {
			if err := r.settle(t, known); err != nil {
				return err
			}
			continue
		}
		r.flights++
		go func() { r.done <- r.fetcher.fetch(ctx, t) }()
	}
	return nil
}

func (r *run) land(f *fetched) error {
	r.flights--
	defer f.discard()
	switch {
	case f.err != nil:
		return f.err
	case f.interrupted:
		return nil // The task stays open, and so goes into the checkpoint.
	}
	if retried := r.schedule.land(f.task, f.outcome); retried {
		return r.batch.log(f.task, f.outcome, "to be retried")
	}
	if f.records != nil {
		if err := r.batch.record(f.records.Reader()); err != nil {
			return err
		}
	}
	return r.settle(f.task, f.outcome)
}

func (r *run) settle(t *task, o *outcome) error {
	r.unreported = true
	r.schedule.settle(t, o)
	if o.shared {
		return r.batch.log(t, o, "captured for another seed")
	}
	return r.batch.log(t, o, "")
}

// windDown keeps what the workers had finished when the context ended.
func (r *run) windDown(ctx context.Context) error {
	for r.flights > 0 {
		if err := r.land(<-r.done); err != nil {
			return err
		}
	}
	return r.keep(ctx)
}

func (r *run) discardFlights() {
	for ; r.flights > 0; r.flights-- {
		(<-r.done).discard()
	}
}

func (r *run) report(ctx context.Context) {
	if r.unreported {
		r.unreported = false
		r.sink.Report(ctx, r.results())
	}
}

func (r *run) results() []crawl.Result {
	results := make([]crawl.Result, len(r.seeds))
	for i, s := range r.seeds {
		results[i] = s.snapshot()
	}
	return results
}
