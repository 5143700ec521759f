package apptest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/demo"
	"github.com/waadmin/waadmin/internal/demo/sites"
	"github.com/waadmin/waadmin/views/ui"
)

// Demo is the sample archive, with its sites served.
type Demo struct {
	*Env
	Sample *demo.Sample
	At     ui.Sites
	// StopWorkers also ends the run that would go on for minutes.
	StopWorkers func()
}

// NewDemo fills one on the real clock, since filling waits for runs.
func NewDemo(t *testing.T, changes ...func(*app.Config)) Demo {
	t.Helper()
	e := New(t, append(changes, func(c *app.Config) { c.Clock.Clock = clockwork.NewRealClock() })...)
	sample, err := demo.Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	server := &httptest.Server{Listener: sample.Sites, Config: &http.Server{Handler: sites.Handler()}}
	server.Start()
	t.Cleanup(server.Close)
	d := Demo{Env: e, Sample: sample, At: e.StartSites(app.Exposure{}), StopWorkers: e.StartWorkers()}
	require.NoError(t, sample.Fill(t.Context(), e.Desks, e.Config.Clock, d.At.Portal, io.Discard))
	return d
}
