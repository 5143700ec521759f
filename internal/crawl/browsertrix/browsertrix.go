// Package browsertrix runs Browsertrix Crawler, once for each seed, since its limits are for
// a whole crawl. Each start has a new folder and the state that the last one saved.
package browsertrix

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// Config is what all jobs share.
type Config struct {
	outside.Config
	Command Command
}

// Backend is the crawl.Backend.
type Backend struct {
	config Config
	jobs   atomic.Int64
}

// New makes it.
func New(config Config) *Backend { return &Backend{config: config} }

var errNoCommand = crawl.NotNow{
	Reason: crawl.EngineMissing, Detail: "there is no Docker, no Podman and no --browsertrix",
}

// Health implements crawl.Backend.
func (b *Backend) Health(ctx context.Context) []crawl.Health {
	c := b.config.Command
	if len(c) == 0 {
		return nil
	}
	h := crawl.Health{
		Engine: crawl.Browsertrix, Version: filepath.Base(c[0]), Jobs: int(b.jobs.Load()),
	}
	_, err := exec.LookPath(c[0])
	if err == nil && (c.runsOn("docker") || c.runsOn("podman")) {
		ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
		defer cancel()
		_, err = exec.CommandContext(ctx, c[0], "info").Output()
		if exit, failed := errors.AsType[*exec.ExitError](err); failed {
			err = fmt.Errorf("%s info: %w: %.300s", c[0], err, exit.Stderr)
		}
	}
	if err != nil {
		h.Trouble = err.Error()
	}
	return []crawl.Health{h}
}

// state is a job's checkpoint.
type state struct {
	// Container is the name of each of the job's containers.
	Container string `json:"container"`
	// The rest is of the seed under way.
	Seed    int             `json:"seed"`
	Saved   json.RawMessage `json:"saved,omitempty"`
	Elapsed time.Duration   `json:"elapsed,omitempty"`
	// Crashes counts those of the browser in a row that brought no document.
	Crashes int `json:"crashes,omitempty"`
}

// run is one call of Run.
type run struct {
	*Backend
	job    crawl.Job
	ledger *outside.Ledger
	state  state
}

// Run implements crawl.Backend.
func (b *Backend) Run(ctx context.Context, job crawl.Job, sink crawl.Sink) (err error) {
	defer fault.Wrap(&err, "crawl %s with Browsertrix", job.Name)
	if len(b.config.Command) == 0 {
		return errNoCommand
	}
	b.jobs.Add(1)
	defer b.jobs.Add(-1)
	r := &run{Backend: b, job: job}
	if r.ledger, err = outside.Open(b.config.Config, job, sink, &r.state); err != nil {
		return err
	}
	defer r.ledger.Close()
	work, cancel := crawl.Outlast(ctx, b.config.Clock)
	defer cancel()
	if err := r.claimName(work); err != nil {
		return err
	}
	for i := range job.Seeds {
		for !r.ledger.HasEnded(i) {
			if r.state.Seed != i {
				r.state = state{Container: r.state.Container, Seed: i}
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err := r.turn(work, ctx); err != nil {
				return err
			}
		}
	}
	return r.ledger.Keep(work, r.state)
}

// claimName keeps the container's name before there is one, and ends any that a dead worker left.
func (r *run) claimName(ctx context.Context) error {
	if r.state.Container != "" {
		r.config.Command.remove(ctx, r.state.Container)
		return nil
	}
	r.state.Container = "waadmin-" + warc.UniqueName(r.job.Name, r.config.Clock.Now())
	return r.ledger.Keep(ctx, r.state)
}
