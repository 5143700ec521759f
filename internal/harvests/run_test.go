package harvests_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestARunStoresAndIndexesWhatTheCrawlerTook(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Accepted(apptest.SampleSites(t)("obec"))
	result := e.Harvest(apptest.Definition())[0]
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Equal(t, r.ID, result.ResourceID)
	forbidden := crawl.Failure{URL: r.Seed.URL.String() + "interni/", Cause: crawl.CauseRobots}
	assert.Equal(t, []crawl.Failure{forbidden}, result.Failures)

	capture, err := e.Archive.Closest(t.Context(), r.Seed.URL, result.CapturedAt)
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, capture.Status)
	totals, err := e.Archive.Totals(t.Context())
	require.NoError(t, err)
	assert.Equal(t, result.Documents+2, totals.Captures, "with robots.txt and sitemap.xml")

	files, err := e.Harvests.Files(t.Context(), result.RunID, 0)
	require.NoError(t, err)
	require.Len(t, files.Items, 2)
	operator := e.User(accounts.Operator)
	file, err := e.Harvests.OpenFile(t.Context(), operator, result.RunID, files.Items[0].ID)
	require.NoError(t, err)
	defer file.Close()
	content, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, files.Items[0].SHA256, fmt.Sprintf("%x", sha256.Sum256(content)))
	assert.Equal(t, operator.Actor(), e.Entries(harvests.Run{ID: result.RunID}.Object())[0].By)
	leftovers, _ := filepath.Glob(filepath.Join(e.Config.DataDir, "work", "*", "*"))
	assert.Empty(t, leftovers)
}

func TestADeadAnEndlessAndAPrivateSeedEachEndAsAResultThatSaysSo(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) {
		var err error
		c.Guard, err = reach.Parse([]string{"127.0.0.1/32"})
		require.NoError(t, err)
	})
	dead := httptest.NewServer(nil)
	dead.Close()
	endless := apptest.SampleSites(t)("kalendar")
	for _, address := range []string{dead.URL, endless, strings.Replace(dead.URL, "0.1", "0.2", 1)} {
		e.Accepted(address)
	}
	in := apptest.Definition()
	in.MaxDocuments = "12"
	results := e.Harvest(in)
	stops := postgres.Map(results, func(r harvests.Result) crawl.Stop { return r.Stop })
	assert.Equal(t, []crawl.Stop{crawl.Unreachable, crawl.DocumentLimit, crawl.PrivateAddress}, stops)
	assert.Equal(t, "connection refused", results[0].Detail)
	assert.EqualValues(t, 12, results[1].Documents)
}

func TestARunFreezesAcceptedSeedsAndSettings(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	kept, dropped := e.Accepted("kept.cz", "Kept"), e.Accepted("dropped.cz")
	e.Accepted("unchosen.cz")
	in := apptest.Definition()
	in.Source, in.Resources = harvests.FromChosen, []string{
		"Kept", "https://www.dropped.cz", "kept.cz", "",
	}
	id, err := e.Harvests.Create(t.Context(), e.Admin, in, nil)
	require.NoError(t, err)
	require.NoError(t, e.Resources.Reopen(t.Context(), e.Admin, dropped.ID))
	run, err := e.Harvests.Start(t.Context(), e.Admin, id)
	require.NoError(t, err)

	in.MaxHops, in.Version = "1", 1
	require.NoError(t, e.Harvests.Edit(t.Context(), e.Admin, id, in))
	assert.ErrorIs(t, e.Harvests.Edit(t.Context(), e.Admin, id, in), fault.ErrConflict)
	moved := kept.Details()
	moved.URL = "moved.cz"
	require.NoError(t, e.Resources.Edit(t.Context(), e.Admin, kept.ID, moved))

	again, err := e.Harvests.Start(t.Context(), e.Admin, id)
	require.NoError(t, err)
	assert.Equal(t, run, again, "starting again joins the unfinished run, which is unchanged")
	assert.Equal(t, harvests.Queued, run.State)
	assert.Len(t, run.Checksum, 64)
	results := e.Results(run)
	require.Len(t, results, 1)
	assert.Equal(t, kept.Seed.URL, results[0].Seed)
}

func TestTwoStartsAtOnceMakeOneRun(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Accepted("a.cz")
	id, err := e.Harvests.Create(t.Context(), e.Admin, apptest.Definition(), nil)
	require.NoError(t, err)
	var starts errgroup.Group
	for range 6 {
		starts.Go(func() error {
			_, err := e.Harvests.Start(t.Context(), e.Admin, id)
			return err
		})
	}
	require.NoError(t, starts.Wait())
	runs, err := e.Harvests.Runs(t.Context(), harvests.RunFilter{}, 0)
	require.NoError(t, err)
	assert.EqualValues(t, 1, runs.Total)
}

func TestBadDefinitionsAreRefusedByField(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Nominated("undecided.cz")
	empty := apptest.Definition()
	id, err := e.Harvests.Create(t.Context(), e.Admin, empty, nil)
	require.NoError(t, err)
	_, err = e.Harvests.Start(t.Context(), e.Admin, id)
	assert.Equal(t, map[string]string{fault.Whole: "no_seeds"}, apptest.Problems(t, err))

	type form = *harvests.Definition
	only := func(names ...string) func(form) {
		return func(in form) { in.Source, in.Resources = harvests.FromChosen, names }
	}
	for want, change := range map[[2]string]func(form){
		{"name", "name_taken"}:         func(in form) { in.Name = strings.ToUpper(empty.Name) },
		{"max_documents", "too_small"}: func(in form) { in.MaxDocuments = "0" },
		{"delay", "number"}:            func(in form) { in.Delay = "NaN" },
		{"preset", "choose"}:           func(in form) { in.Preset = 99 },
		{"source", "choose"}:           func(in form) { in.Kind = harvests.Domain },
		{"steps", "steps"}:             func(in form) { in.Steps = "100, 50" },
		{"notify", "email"}:            func(in form) { in.Notify = "a@b.cz, nobody" },
		{"time", "time_of_day"}:        func(in form) { in.Every, in.Time = harvests.Daily, "25:00" },
		{"starts_on", "schedule_over"}: func(in form) {
			in.Every, in.From = harvests.Once, "2020-01-01"
		},

		{"resources", "choose_one"}:            only(),
		{"resources", "unknown_resource"}:      only("Nothing"),
		{"resources", "resource_not_accepted"}: only("undecided.cz"),
	} {
		in := apptest.Definition()
		change(&in)
		_, err := e.Harvests.Create(t.Context(), e.Admin, in, nil)
		assert.Equal(t, map[string]string{want[0]: want[1]}, apptest.Problems(t, err))
	}
}

func TestAListOfSeedsIsTakenWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	known := e.Nominated("b.cz")
	in := apptest.Definition()
	in.Source = harvests.FromList
	create := func(list string) (int64, error) {
		seeds := &harvests.SeedList{File: strings.NewReader(list), Scope: weburl.Host}
		return e.Harvests.Create(t.Context(), e.Admin, in, seeds)
	}
	_, err := create("a.cz\nftp://b.cz\n")
	assert.ErrorContains(t, err, "row 2")

	id, err := create("c.cz/?v=aB\nb.cz\nc.cz/?v=Ab\nhttp://b.cz/\n")
	require.NoError(t, err)
	run, err := e.Harvests.Start(t.Context(), e.Admin, id)
	require.NoError(t, err)
	results := e.Results(run)
	seeds := postgres.Map(results, func(r harvests.Result) string { return r.Seed.Display() })
	require.Equal(t, []string{"c.cz/?v=aB", "b.cz", "c.cz/?v=Ab"}, seeds)
	assert.Equal(t, weburl.Host, results[0].Scope)
	assert.Equal(t, known.ID, results[1].ResourceID)
}
