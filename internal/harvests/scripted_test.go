package harvests_test

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// call is one entry into a scripted backend. The test plays the crawler, and
// ends the call by sending on end.
type call struct {
	ctx  context.Context
	job  crawl.Job
	sink crawl.Sink
	end  chan error
}

type scripted struct {
	calls chan call
	over  <-chan struct{}
}

func (scripted) Health(context.Context) []crawl.Health { return nil }

func (s scripted) Run(ctx context.Context, job crawl.Job, sink crawl.Sink) error {
	c := call{ctx, job, sink, make(chan error)}
	s.calls <- c
	select {
	case err := <-c.end:
		if errors.Is(err, errPanic) {
			panic("a bug")
		}
		return err
	case <-s.over:
		return ctx.Err()
	}
}

func (s scripted) install(c *app.Config) {
	c.Backends = map[crawl.Engine]crawl.Backend{crawl.Native: s}
	c.Log = slog.New(slog.DiscardHandler)
}

// startScripted starts a run over the addresses, with workers.
func startScripted(t *testing.T, addresses ...string) (*apptest.Env, harvests.Run, <-chan call) {
	t.Helper()
	backend := scripted{calls: make(chan call, 100), over: t.Context().Done()}
	e := apptest.New(t, backend.install)
	for _, address := range addresses {
		e.Accepted(address)
	}
	return e, e.Start(apptest.Definition()), backend.calls
}

func (c call) results(documents int64, stop crawl.Stop) []crawl.Result {
	return postgres.Map(c.job.Seeds, func(seed weburl.Scope) crawl.Result {
		return crawl.Result{Seed: seed.URL, Documents: documents, Stop: stop}
	})
}

// keep hands over a file with one page, and a checkpoint of the page's name.
func (c call) keep(t *testing.T, page string, documents int64, stop crawl.Stop) error {
	t.Helper()
	file := filepath.Join(t.TempDir(), page+".warc")
	record := warctest.Page(c.job.Seeds[0].URL.String()+page, "text")
	if err := os.WriteFile(file, []byte(record), 0o600); err != nil {
		return err
	}
	batch := crawl.Batch{
		Files:      []string{file},
		Checkpoint: []byte(page),
		Results:    c.results(documents, stop),
	}
	return c.sink.Keep(t.Context(), batch)
}

func captures(e *apptest.Env, t *testing.T) int64 {
	t.Helper()
	totals, err := e.Archive.Totals(t.Context())
	require.NoError(t, err)
	return totals.Captures
}

// tick moves the clock a second on, once that many timers wait for it.
func tick(e *apptest.Env, t *testing.T, timers int) {
	t.Helper()
	require.NoError(t, e.Clock.BlockUntilContext(t.Context(), timers))
	e.Clock.Advance(time.Second)
}

func execute(e *apptest.Env, t *testing.T, statement string) {
	t.Helper()
	_, err := e.Config.Pool.Exec(t.Context(), statement)
	require.NoError(t, err)
}

const sevenFailures = "UPDATE crawl_jobs SET failures = 7"

var errPanic = errors.New("the backend is to panic")
