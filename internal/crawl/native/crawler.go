// Package native is the built-in crawler, with or without a browser.
//
// One goroutine owns all of a job's state. It hands addresses to short-lived
// workers, and takes in each outcome together with its archive records. So a
// checkpoint always matches the files beside it, and needs no locks.
//
// The addresses that a job has met lie in a scratch file. A journal of them goes
// to the sink with each batch, and builds that file again when the job resumes.
package native

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"runtime"
	"sync/atomic"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native/spill"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/chromium"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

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
	// Chromium is the browser's program, or empty.
	Chromium string
	// Log is slog's default unless set.
	Log *slog.Logger
}

// Crawler is the native crawl.Backend. It can run many jobs at once.
type Crawler struct {
	config Config
	// All jobs pass the same gates, and so share each server's allowance.
	hosts     *gates[string]
	addresses *gates[netip.Addr]
	// encoders has one for each processor. Parsing waits for one too, which
	// bounds the memory that documents take.
	encoders chan *warc.Encoder

	plainJobs, browserJobs atomic.Int64
	withoutSandbox         atomic.Bool
	version                atomic.Pointer[string]
}

var _ crawl.Backend = (*Crawler)(nil)

// New returns a crawler.
func New(config Config) *Crawler {
	config.UserAgent = cmp.Or(config.UserAgent, crawl.DefaultUserAgent)
	config.Patience = cmp.Or(config.Patience, wire.DefaultPatience())
	config.FileSize = cmp.Or(config.FileSize, 1e9)
	config.Log = cmp.Or(config.Log, slog.Default())
	c := &Crawler{
		config: config, encoders: make(chan *warc.Encoder, runtime.GOMAXPROCS(0)),
		hosts: newGates[string](config.Clock), addresses: newGates[netip.Addr](config.Clock),
	}
	for range cap(c.encoders) {
		c.encoders <- new(warc.Encoder)
	}
	return c
}

// Run implements crawl.Backend. An archive file that the sink refuses stays
// under WorkDir for a week.
func (c *Crawler) Run(ctx context.Context, job crawl.Job, sink crawl.Sink) error {
	return c.runWith(ctx, job, sink, nil)
}

func (c *Crawler) runWith(
	ctx context.Context, job crawl.Job, sink crawl.Sink, by Attend,
) (err error) {
	defer fault.Wrap(&err, "crawl %s", job.Name)
	jobs := &c.plainJobs
	if job.Settings.Engine.RunsScripts() || by != nil {
		if jobs = &c.browserJobs; c.config.Chromium == "" {
			return crawl.NotNow{Reason: crawl.EngineMissing, Detail: chromium.ErrMissing.Error()}
		}
	}
	jobs.Add(1)
	defer jobs.Add(-1)
	return c.run(ctx, job, sink, by)
}

func (c *Crawler) run(ctx context.Context, job crawl.Job, sink crawl.Sink, by Attend) (err error) {
	if err := job.Settings.Check(); err != nil {
		return err
	}
	policy, err := newPolicy(job.Settings)
	if err != nil {
		return err
	}
	dir, err := crawl.OpenWorkDir(c.config.WorkDir, c.config.Clock.Now())
	if err != nil {
		return err
	}
	defer func() { dir.Close(c.config.Clock.Now()) }()
	scratch, err := spill.Open(dir.Path)
	if err != nil {
		return err
	}
	defer scratch.Close()

	work, stop := context.WithCancel(ctx)
	r := c.newRun(job, policy, dir.Path, scratch, sink)
	if r.renderer != nil {
		r.renderer.attend, r.loads = by, r.renderer.loads
		defer r.renderer.browser.Close()
	}
	defer func() {
		stop()
		r.discardFlights()
		r.fetcher.client.Close()
		err = errors.Join(err, r.batch.abandon(), r.frontier.journal.abandon())
	}()
	r.frontier.plant(work, job, policy)
	if err := r.schedule.begin(work, job); err != nil {
		return err
	}
	return r.crawl(work)
}

func (c *Crawler) newRun(
	job crawl.Job, policy *policy, dir string, scratch *spill.File, sink crawl.Sink,
) *run {
	files := &workFiles{config: c.config, dir: dir, job: job.Name}
	frontier := newFrontier(scratch, &journal{workFiles: files})
	fetcher := c.newFetcher(job, policy, dir)
	fetcher.renderer = c.newRenderer(job, fetcher)
	if job.Profile != nil || job.Settings.Engine == crawl.Hand {
		fetcher.client.Strict = func(u weburl.URL) bool {
			// In a recording, a password may go anywhere.
			return job.Profile.Serves(u) ||
				job.Settings.Engine == crawl.Hand && frontier.seeds[0].secrets.Load() != nil
		}
	}
	return &run{
		config: c.config, sink: sink, frontier: frontier, fetcher: fetcher, renderer: fetcher.renderer,
		schedule: newSchedule(c.config.Clock, frontier, job), more: make(chan struct{}, 1),
		batch: &batch{
			workFiles: files, robots: job.Settings.Robots, userAgent: fetcher.client.UserAgent,
			buffer: make([]byte, 32<<10),
		},
	}
}
