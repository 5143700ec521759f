//go:build interop

package interop

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
)

func harvestWithAKilledWorker(t *testing.T, engine string) {
	s := site{folder: "/usr/share/doc/python3.11/html"}
	files, requests := asFiles(s.folder), new(atomic.Int64)
	halfway, killed := make(chan struct{}), make(chan struct{})
	s.url = apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 200 {
			close(halfway)
			<-killed
		}
		files.ServeHTTP(w, r)
	}))
	e := apptest.New(t)
	e.Accepted(s.url)
	e.Contract(apptest.Terms(s.url))
	in := apptest.Definition()
	in.Engine = crawl.Heritrix
	run := e.Start(in)
	command := func(args ...string) *exec.Cmd {
		return waadminOn(t, e, append(args, "--heritrix", engine)...)
	}

	worker := command("worker")
	require.NoError(t, worker.Start())
	select {
	case <-halfway:
	case <-time.After(3 * time.Minute):
		t.Error("the harvest did not start")
	}
	assert.NoError(t, worker.Process.Kill())
	assert.Error(t, worker.Wait())
	close(killed)
	// This is what half a minute without the worker would do.
	_, err := e.Config.Pool.Exec(t.Context(), "UPDATE crawl_jobs SET lease_until = now()")
	require.NoError(t, err)

	out, err := command("harvest", "run", in.Name, "--wait").Output()
	require.NoError(t, err, "%s", out)
	result := e.Results(run)[0]
	require.Equal(t, crawl.Finished, result.Stop)
	for _, failure := range result.Failures {
		if strings.HasPrefix(failure.URL, s.url) {
			assert.Equal(t, crawl.CauseStatus, failure.Cause, "the site is blamed for the dead worker")
		}
	}
	pages, stamp := s.pagesOfWget(t), time.Now().UTC().Format("20060102150405")
	s.assertReplayed(t, e.StartSites(app.Exposure{}).Replay+"/web/"+stamp, pages)
	t.Logf("%d documents; %d of wget's HTML pages replay byte for byte", result.Documents, len(pages))
}

// waadminOn is the real program, on a test's archive.
func waadminOn(t *testing.T, e *apptest.Env, args ...string) *exec.Cmd {
	args = append(args, "--data", e.Config.DataDir,
		"--database-url", e.Config.Pool.Config().ConnString())
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // It only ends a test that hangs.
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, os.Getenv("WAADMIN_INTEROP_BINARY"), args...)
	command.Stderr = t.Output()
	return command
}
