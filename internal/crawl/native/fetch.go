package native

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/system/spool"
)

// maxRequests is how many requests and look-ups a job makes at once.
const maxRequests = 64

// fetcher does the work on a flight, which needs none of the job's state.
type fetcher struct {
	*Crawler
	client   *wire.Client
	settings crawl.Settings
	policy   *policy
	// held is nil for a job without an archive behind it.
	held     *held
	requests *semaphore.Weighted
	// done is small, so that replies do not pile up while a batch is being kept.
	done chan *flight
	// renderer is nil for a job without a browser.
	renderer *renderer
}

func (c *Crawler) newClient(job crawl.Job, dir string) *wire.Client {
	settings := job.Settings
	client := &wire.Client{
		Guard: c.config.Guard, UserAgent: settings.UserAgent(c.config.UserAgent),
		SpoolDir: dir, Patience: c.config.Patience,
	}
	if settings.Bandwidth > 0 {
		client.Throttle = &wire.Throttle{Clock: c.config.Clock, BytesPerSecond: settings.Bandwidth}
	}
	return client
}

func (c *Crawler) newFetcher(job crawl.Job, policy *policy, dir string) *fetcher {
	return &fetcher{
		Crawler: c, client: c.newClient(job, dir), settings: job.Settings, policy: policy,
		held:     newHeld(job.Holdings),
		requests: semaphore.NewWeighted(maxRequests), done: make(chan *flight, maxRequests/4),
	}
}

// fly carries out a flight, and sends it to done.
func (w *fetcher) fly(ctx context.Context, f *flight) {
	if f.addresses == nil {
		w.lookUp(ctx, f)
	}
	if len(f.addresses) > 0 && !f.is(candidate) && w.enter(ctx, f) == nil {
		defer w.requests.Release(1)
		w.fetch(ctx, f)
	}
	w.done <- f
}

func (w *fetcher) lookUp(ctx context.Context, f *flight) {
	if w.requests.Acquire(ctx, 1) != nil {
		return
	}
	limited, cancel := context.WithTimeout(ctx, w.config.Patience.Connect)
	addresses, err := w.config.Guard.Lookup(limited, f.url.BareHost())
	cancel()
	w.requests.Release(1)
	if f.addresses = addresses; err == nil || f.is(candidate) {
		return
	}
	// A resolver that is down for a moment must not use up the tries at once.
	if f.fail(ctx, err, w.now()); f.outcome != nil && f.deservesRetry() {
		select {
		case <-w.config.Clock.After(f.rest()):
		case <-ctx.Done():
		}
	}
}

// enter waits until the host, its address and the job each allow one more request.
func (w *fetcher) enter(ctx context.Context, f *flight) error {
	if f.load == nil {
		if err := w.hosts.enter(ctx, f.url.Host(), f.allowance()); err != nil {
			return err
		}
	}
	err := w.addresses.enter(ctx, f.address(), cmp.Or(w.settings.PerAddress, crawl.DefaultPerAddress))
	if err == nil {
		if err = w.requests.Acquire(ctx, 1); err != nil {
			w.addresses.leave(f.address(), 0)
		}
	}
	if err != nil {
		w.leaveHost(f, 0)
	}
	return err
}

// leaveHost lets a load, which was never inside, still give a busy host its rest.
func (w *fetcher) leaveHost(f *flight, rest time.Duration) {
	if f.load == nil {
		w.hosts.leave(f.url.Host(), rest)
	} else {
		w.hosts.rest(f.url.Host(), rest)
	}
}

// address stands for the machine, whichever of its addresses is dialled.
func (f *flight) address() netip.Addr { return f.addresses[0] }

func (w *fetcher) fetch(ctx context.Context, f *flight) {
	defer func() { w.leaveHost(f, f.rest()) }()
	at := w.now()
	got, err := w.get(ctx, f.task)
	w.addresses.leave(f.address(), 0)
	if err != nil {
		f.fail(ctx, err, at)
		return
	}
	defer got.discard()
	took := w.now().Sub(at)
	if got.revisit == nil && (f.load == nil || f.load.Method == http.MethodGet) {
		f.payload, got.revisit = w.held.find(ctx, got.reply)
	}
	w.record(f, got, at, took)
}

func (w *fetcher) request(t *task) wire.Request {
	if t.load != nil {
		return t.load.Wire(w.settings.MaxFileBytes)
	}
	if t.role == roleRobots {
		return wire.Request{URL: t.url, MaxBytes: 2 * robots.MaxSize}
	}
	return wire.Request{
		URL: t.url, Referer: t.via, Cookie: t.seed.cookies.header(t.url),
		MaxBytes: w.settings.MaxFileBytes,
	}
}

func (f *flight) fail(ctx context.Context, err error, at time.Time) {
	if errors.Is(err, spool.ErrDisk) || isOutOfFiles(err) {
		f.err = err
	} else if ctx.Err() == nil {
		f.outcome = faultOf(err, at)
	}
}

func (w *fetcher) now() time.Time { return w.config.Clock.Now().UTC().Truncate(time.Microsecond) }
