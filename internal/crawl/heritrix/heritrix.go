// Package heritrix drives Heritrix 3 engines over their REST API.
//
// A job's seeds go in rounds, each a job on one engine with one seed of each site. Whoever
// takes a round up, after a pause or a death on either side, does the same: it halts the
// engine's job, fetches its files, writes its configuration anew, and launches it from its
// latest checkpoint.
package heritrix

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/fault"
)

// Config is what all jobs share.
type Config struct {
	outside.Config
	Engines []*Engine
}

// Backend is the crawl.Backend for all the engines.
type Backend struct {
	config Config
	// placing lets one job at a time count an engine's free places and take one.
	placing sync.Mutex
}

// New makes it.
func New(config Config) *Backend { return &Backend{config: config} }

// Health implements crawl.Backend.
func (b *Backend) Health(ctx context.Context) []crawl.Health {
	all := make([]crawl.Health, len(b.config.Engines))
	var asking sync.WaitGroup
	for i, e := range b.config.Engines {
		asking.Go(func() { all[i] = e.health(ctx) })
	}
	asking.Wait()
	return all
}

// state is a job's checkpoint. It tells of the round under way, or is zero.
type state struct {
	// Name is that of the job on the engine, and Seeds are its places among ours.
	Engine string `json:"engine,omitempty"`
	Name   string `json:"name,omitempty"`
	Seeds  []int  `json:"seeds,omitempty"`

	Elapsed   time.Duration `json:"elapsed,omitempty"`
	OutOfTime bool          `json:"out_of_time,omitempty"`
	AwaySince time.Time     `json:"away_since,omitzero"`
	// Read is how much of each launch's log is in the journal.
	Read map[string]int64 `json:"read,omitempty"`
	// Fetched are files that are kept, and may still be on the engine.
	Fetched []string `json:"fetched,omitempty"`
	// Damaged says that one of them is, and so must stay there.
	Damaged bool `json:"damaged,omitempty"`
}

// run is one call of Run.
type run struct {
	*Backend
	job    crawl.Job
	tags   []string
	ledger *outside.Ledger
	state  state
	gate   *outside.Gate
	remote remote

	// launch is the folder of the launch at work, and closed the length of its closed log.
	launch string
	closed int64
	// unanswered says that the engine has failed to connect, and dirty that the ledger
	// speaks of files which are not kept yet.
	unanswered, dirty bool
}

// Run implements crawl.Backend.
func (b *Backend) Run(ctx context.Context, job crawl.Job, sink crawl.Sink) (err error) {
	defer fault.Wrap(&err, "crawl %s with Heritrix", job.Name)
	r := &run{Backend: b, job: job, gate: &outside.Gate{Guard: b.config.Guard}}
	if r.ledger, err = outside.Open(b.config.Config, job, sink, &r.state); err != nil {
		return err
	}
	defer r.ledger.Close()
	for i, seed := range job.Seeds {
		r.tags = append(r.tags, seed.URL.String())
		if isNamed(seed.URL) && !b.config.Guard.LeavesMachine() {
			r.ledger.End(i, crawl.PrivateAddress,
				"Heritrix would ask a name server, which --reach forbids")
		}
	}
	work, cancel := crawl.Outlast(ctx, b.config.Clock)
	defer cancel()
	for r.state.Name != "" || len(r.nextRound()) > 0 {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err := r.turn(work, ctx.Done())
		if away, is := errors.AsType[awayError](err); is {
			err = r.missEngine(work, away)
		}
		if err != nil {
			return err
		}
	}
	return r.ledger.Keep(work, r.state)
}

// nextRound takes one seed of each site. Two would share what they have seen, and hit one host.
func (r *run) nextRound() (seeds []int) {
	sites := map[string]bool{}
	for i, seed := range r.job.Seeds {
		if site := seed.URL.Site(); !r.ledger.HasEnded(i) && !sites[site] {
			seeds, sites[site] = append(seeds, i), true
		}
	}
	return seeds
}

func (r *run) roundHasEnded() bool {
	return !slices.ContainsFunc(r.state.Seeds, func(i int) bool { return !r.ledger.HasEnded(i) })
}
