package harvests_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

func TestAContractIsCheckedWhenTheJobStarts(t *testing.T) {
	f := setup(t)
	f.preset(func(in *harvests.PresetDetails) { in.OnlyContracted = true })
	site := apptest.SampleSites(t)
	kept, ended := site("obec"), site("casopis")
	f.Accepted(kept)
	f.Accepted(ended)
	contract := f.Contract(apptest.Terms(ended))
	run := f.Start(apptest.Definition())
	f.Contract(apptest.Terms(kept))
	f.End(contract)
	f.StartWorkers()
	assert.Equal(t, []crawl.Stop{crawl.Finished, crawl.NoContract}, f.stops(run))
	assert.Zero(t, f.Results(run)[1].Documents)
}

func TestOverridesAndListsReachTheCrawlerAndTheLogTellsOfIt(t *testing.T) {
	f, ctx := setup(t), t.Context()
	site := apptest.SampleSites(t)
	endless, shy := site("kalendar"), site("obec")
	f.Accepted(endless)
	f.Accepted(shy)
	f.preset(func(in *harvests.PresetDetails) {
		in.Overrides = []harvests.TypedOverride{{
			URL: endless, TypedLimits: harvests.TypedLimits{MaxDocuments: "4"},
		}}
	})
	require.NoError(t, f.Harvests.SaveLists(ctx, f.Admin, harvests.Lists{OptOuts: shy, Version: 1}))
	run := f.Start(apptest.Definition())
	f.StartWorkers()
	assert.Equal(t, []crawl.Stop{crawl.DocumentLimit, crawl.Excluded}, f.stops(run))
	assert.EqualValues(t, 4, f.runs()[0].Documents)

	page, err := f.Harvests.SearchLog(ctx, f.Admin, run.ID, "KALENDAR seed", "")
	require.NoError(t, err)
	require.Len(t, page.Lines, 1)
	assert.Equal(t, [2]string{"200", endless}, [2]string{page.Lines[0].Status, page.Lines[0].URL})
}

func TestALongLogIsPagedFromItsEnd(t *testing.T) {
	f := setupScripted(t)
	run := f.start(f.define(asDomain, "a.cz"))
	f.StartWorkers()
	c, want := <-f.calls, []string{}
	for part := range 3 {
		var lines strings.Builder
		for i := range 250 {
			want = append(want, fmt.Sprintf("http://a.cz/%d/%d", part, i))
			fmt.Fprintf(&lines, "-\t200\t1\t%s\n-\t404\t1\t-\n", want[len(want)-1])
		}
		log := filepath.Join(t.TempDir(), fmt.Sprint(part, ".log"))
		require.NoError(t, os.WriteFile(log, []byte(lines.String()), 0o600))
		require.NoError(t, c.sink.Keep(t.Context(), crawl.Batch{Log: log, Results: c.results(1, "")}))
	}
	var got []string
	for page := (harvests.LogPage{Next: "start"}); page.Next != ""; {
		var err error
		page, err = f.Harvests.SearchLog(t.Context(), f.Admin, run.ID, "a.cz", page.Next)
		require.NoError(t, err)
		got = append(got, postgres.Map(page.Lines, func(l crawl.Line) string { return l.URL })...)
	}
	slices.Reverse(got)
	assert.Equal(t, want, got)
}

func TestAnAddressIsTriedAgainstAllThatWouldHold(t *testing.T) {
	f, ctx := setup(t), t.Context()
	p := f.preset(func(in *harvests.PresetDetails) {
		in.Delay, in.Include, in.Exclude, in.Keywords = "0", "partner.cz", "*/print/*", "volby"
	})
	lists := harvests.Lists{OptOuts: "shy.a.cz", Traps: "regexp:sort=", Version: 1}
	require.NoError(t, f.Harvests.SaveLists(ctx, f.Admin, lists))
	for url, want := range map[string]string{
		"www.a.cz/news": "in_scope", "a.cz/print/1": "excluded", "shy.a.cz": "opted_out",
		"a.cz/?sort=1": "listed_trap", "a.cz/img/img/img/img/img/": "trap", "partner.cz/x": "included",
		"b.cz/Volby": "keyword", "b.cz": "depends",
	} {
		answer, err := f.Harvests.Try(ctx, f.Admin, p, harvests.Question{Seed: "a.cz", URL: url})
		require.NoError(t, err)
		assert.Equal(t, want, answer.Verdict, url)
	}
	trial := harvests.Question{URL: apptest.SampleSites(t)("kalendar"), Crawl: true}
	answer, err := f.Harvests.Try(ctx, f.Admin, p, trial)
	require.NoError(t, err)
	assert.EqualValues(t, harvests.TrialDocuments, answer.Result.Documents)
	assert.Greater(t, len(answer.Lines), harvests.TrialDocuments)
	assert.Zero(t, captures(f.Env, t))
}

func TestAPresetKeepsAllThatIsTypedAndStaysWhileItIsUsed(t *testing.T) {
	f, ctx := setup(t), t.Context()
	in := harvests.PresetDetails{
		Name: "Own", MaxMinutes: "1.5", FileMegabytes: "20", RunDocuments: "7", RunGigabytes: "0.5",
		RunHours: "3", PerAddress: "2", Bandwidth: "0.25", ExtraHops: "1", Keywords: "a, b",
		SameServer: true, OnlyContracted: true, Include: "a.cz\nb.cz", Exclude: "*.iso", Version: 1,
		Engine: crawl.Mixed, BlockAdverts: true,
		TypedBrowsing: harvests.TypedBrowsing{
			Tabs: "2", PageSeconds: "10", BehaviourSeconds: "5", Without: []string{"media"},
		},
		TypedLimits: harvests.TypedLimits{
			MaxDocuments: "9", MaxHops: "0", MaxMegabytes: "4", Delay: "0.5", Robots: crawl.Ignore,
		},
		Overrides: []harvests.TypedOverride{{
			URL: "http://c.cz/", TypedLimits: harvests.TypedLimits{Delay: "0"},
		}},
	}
	id, err := f.Harvests.SavePreset(ctx, f.Admin, harvests.Preset{}, in)
	require.NoError(t, err)
	p, err := f.Harvests.Preset(ctx, id)
	require.NoError(t, err)
	assert.Equal(t, in, p.Details())
	f.define(func(in *harvests.Definition) { in.Preset = id })
	assert.ErrorIs(t, f.Harvests.DeletePreset(ctx, f.Admin, p), fault.ErrInUse)

	in.Exclude, in.Overrides[0].MaxHops = "regexp:(", "many"
	_, err = f.Harvests.SavePreset(ctx, f.Admin, p, in)
	assert.Equal(t,
		map[string]string{"exclude": "rule", "overrides[0].max_hops": "number"},
		apptest.Problems(t, err))
}

func TestASiteThatOptedOutIsSparedTheLiveCheck(t *testing.T) {
	f, ctx := setup(t), t.Context()
	site := apptest.Website(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the site was visited")
	}))
	require.NoError(t, f.Harvests.SaveLists(ctx, f.Admin, harvests.Lists{OptOuts: site, Version: 1}))
	r := f.Accepted(site)
	require.NoError(t, f.Resources.CheckNow(ctx, f.Admin, r.ID))
	f.StartWorkers()
	apptest.Await(t, "no check ended", func() bool { return f.Reload(r).Seed.Live.CheckedAt != nil })
}
