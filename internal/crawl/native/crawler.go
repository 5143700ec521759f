// Package native is the built-in crawler.
//
// One goroutine owns all of a job's state. It hands addresses to short-lived
// workers, and takes in each outcome together with its archive records. So a
// checkpoint always matches the files beside it, and needs no locks.
package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/reach"
)

// DefaultUserAgent is how the crawler introduces itself unless told otherwise.
const DefaultUserAgent = "Mozilla/5.0 (compatible; " + product + ")"

const product = "waadmin"

// Config is what all of a crawler's jobs share.
type Config struct {
	Guard reach.Guard
	Clock clockwork.Clock
	// WorkDir holds files until the sink has kept them. It is made if missing.
	WorkDir   string
	UserAgent string
	// Patience is wire.DefaultPatience unless set.
	Patience wire.Patience
	// FileSize is the size at which an archive file is handed over, 1 GB unless set.
	FileSize int64
}

// Crawler is the native crawl.Backend. It can run many jobs at once.
type Crawler struct{ config Config }

var _ crawl.Backend = (*Crawler)(nil)

// New returns a crawler.
func New(config Config) *Crawler {
	config.UserAgent = cmp.Or(config.UserAgent, DefaultUserAgent)
	config.Patience = cmp.Or(config.Patience, wire.DefaultPatience())
	config.FileSize = cmp.Or(config.FileSize, 1e9)
	return &Crawler{config: config}
}

// Run implements crawl.Backend. An archive file that the sink refuses stays
// under WorkDir.
func (c *Crawler) Run(ctx context.Context, job crawl.Job, sink crawl.Sink) error {
	if err := c.run(ctx, job, sink); err != nil {
		return fmt.Errorf("crawl %s: %w", job.Name, err)
	}
	return nil
}

func (c *Crawler) run(ctx context.Context, job crawl.Job, sink crawl.Sink) (err error) {
	if err := job.Settings.Check(); err != nil {
		return err
	}
	seeds, err := loadSeeds(job)
	if err != nil {
		return err
	}
	dir, err := openWorkDir(c.config.WorkDir)
	if err != nil {
		return err
	}
	defer dir.close()

	work, stop := context.WithCancel(ctx)
	r := &run{
		config:   c.config,
		sink:     sink,
		seeds:    seeds,
		schedule: newSchedule(work, c.config.Clock, job.Settings, seeds),
		fetcher:  newFetcher(c.config, job.Settings, dir.path),
		batch:    &batch{config: c.config, job: job, dir: dir.path},
		done:     make(chan *fetched, maxFlights),
	}
	defer func() {
		stop()
		r.discardFlights()
		r.fetcher.client.Close()
		err = errors.Join(err, r.batch.abandon())
	}()
	return r.crawl(work)
}
