package harvests_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

type fixture struct {
	*apptest.Env
	t *testing.T
	// calls are those of the backend, where it is scripted.
	calls <-chan call
}

func setup(t *testing.T, changes ...func(*app.Config)) fixture {
	t.Helper()
	t.Parallel()
	return fixture{Env: apptest.New(t, changes...), t: t}
}

func setupScripted(t *testing.T, changes ...func(*app.Config)) fixture {
	t.Helper()
	backend := scripted{calls: make(chan call, 100), over: t.Context().Done()}
	f := setup(t, append(changes, backend.install)...)
	f.calls = backend.calls
	return f
}

func (f fixture) define(change func(*harvests.Definition), list ...string) int64 {
	f.t.Helper()
	in := apptest.Definition()
	var seeds *harvests.SeedList
	if len(list) > 0 {
		in.Source, seeds = harvests.FromList, &harvests.SeedList{
			File: strings.NewReader(strings.Join(list, "\n")),
		}
	}
	change(&in)
	id, err := f.Harvests.Create(f.t.Context(), f.Admin, in, seeds)
	require.NoError(f.t, err)
	return id
}

func asDomain(in *harvests.Definition) { in.Kind = harvests.Domain }

func (f fixture) preset(change func(*harvests.PresetDetails)) harvests.Preset {
	f.t.Helper()
	p, err := f.Harvests.Preset(f.t.Context(), 1)
	require.NoError(f.t, err)
	in := p.Details()
	change(&in)
	_, err = f.Harvests.SavePreset(f.t.Context(), f.Admin, p, in)
	require.NoError(f.t, err)
	p, err = f.Harvests.Preset(f.t.Context(), 1)
	require.NoError(f.t, err)
	return p
}

func (f fixture) start(id int64) harvests.Run {
	f.t.Helper()
	run, err := f.Harvests.Start(f.t.Context(), f.Admin, id)
	require.NoError(f.t, err)
	return run
}

// runs gives the newest first.
func (f fixture) runs() []harvests.Run {
	f.t.Helper()
	page, err := f.Harvests.Runs(f.t.Context(), harvests.RunFilter{}, 0)
	require.NoError(f.t, err)
	return page.Items
}

func (f fixture) cancelLast() {
	f.t.Helper()
	require.NoError(f.t, f.Harvests.Cancel(f.t.Context(), f.Admin, f.runs()[0].ID))
}

func (f fixture) seeds(run harvests.Run) []string {
	f.t.Helper()
	return postgres.Map(f.Results(run), func(r harvests.Result) string { return r.Seed.Display() })
}

func (f fixture) stops(run harvests.Run) []crawl.Stop {
	f.t.Helper()
	f.AwaitRun(run.ID, harvests.Run.Over)
	return postgres.Map(f.Results(run), func(r harvests.Result) crawl.Stop { return r.Stop })
}

// giveWay moves the clock until the call is told to stop, and then has it store a page and return.
func (f fixture) giveWay(c call, page string) {
	f.t.Helper()
	apptest.Await(f.t, "the job was not stopped", func() bool {
		f.Clock.Advance(200 * time.Millisecond)
		return c.ctx.Err() != nil
	})
	require.NoError(f.t, c.keep(f.t, page, 1, ""))
	c.end <- c.ctx.Err()
}

// finish ends a call with these results, in the order of its seeds.
func (f fixture) finish(c call, results ...crawl.Result) {
	f.t.Helper()
	all := c.results(1, crawl.Finished)
	for i, r := range results {
		r.Seed = all[i].Seed
		all[i] = r
	}
	require.NoError(f.t, c.sink.Keep(f.t.Context(), crawl.Batch{Results: all}))
	c.end <- nil
}
