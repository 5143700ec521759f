package qa_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/views/paths"
)

// mend uses a remedy, and waits until what came of it has been checked.
func (d desk) mend(item qa.Item, remedy findings.Remedy) (m qa.Mend) {
	d.t.Helper()
	require.Contains(d.t, item.Findings[0].Kind.Remedies(), remedy)
	require.NoError(d.t, postgres.Done(d.Quality.Mend(d.t.Context(), d.curator, item.ID, remedy)))
	apptest.Await(d.t, "the mend did not end", func() bool {
		mends, err := d.Quality.Mends(d.t.Context(), item.ID)
		if err == nil {
			m = mends[0]
		}
		return err == nil && !m.UnderWay()
	})
	assert.Equal(d.t, item.Findings, m.Before.Findings)
	return m
}

func passed(documents int64) qa.Outcome {
	return qa.Outcome{Verdict: findings.Pass, Findings: findings.List{}, Documents: documents}
}

func TestAPatchFetchesWhatTheCrawlAndReplayMissedAndNothingElse(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	item := d.first(club(2).with("/foto/", 404), apptest.Definition())
	at := d.StartSites(app.Exposure{})
	staff := d.SignedIn(at, accounts.Curator)
	home := replay.Path(item.CapturedAt, replay.Frame, item.Seed)
	staff.Follow(at.Staff + paths.Preview(home))
	staff.Header.Set("Referer", at.Replay+home)
	require.Equal(t, http.StatusNotFound, staff.Follow(at.Replay+home+"late.svg").Status)

	d.put("spolek", club(2).and("/late.svg", dot).and("/foto/2.svg", 404))
	m := d.mend(item, findings.Patch)
	assert.EqualValues(t, 1, m.After.Findings[0].Count)
	assert.Equal(t, dot, staff.Follow(at.Replay+home+"late.svg").Body)

	d.put("spolek", club(2))
	m = d.mend(d.item(item.ID), findings.Patch)
	assert.Equal(t, passed(9), m.After)
	assert.Equal(t, item.ID, m.AfterID)
	assert.Empty(t, d.item(item.ID).Failures)
	run, err := d.Harvests.Run(t.Context(), m.RunID)
	require.NoError(t, err)
	assert.EqualValues(t, 1, run.Documents)

	_, err = d.Quality.Mend(t.Context(), d.curator, item.ID, findings.Patch)
	assert.Equal(t, map[string]string{fault.Whole: "nothing_to_patch"}, apptest.Problems(t, err))
}

func TestARaisedLimitTakesTheWholeSite(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	m := d.mend(d.first(club(20), upTo(10)), findings.Raise)
	assert.Equal(t, passed(26), m.After)
	assert.Equal(t, []int64{m.AfterID}, d.list(qa.Filter{}))
}

func TestAnExcludedTrapCostsNothingFromThenOn(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	m := d.mend(d.first(calendar(), upTo(30)), findings.Exclude)
	assert.Equal(t, findings.Pass, m.After.Verdict)
	next := d.next()
	assert.EqualValues(t, 1, next.Documents)

	log, err := d.Quality.Log(t.Context(), next.Result, d.url("spolek")+"akce?strana=1")
	require.NoError(t, err)
	require.Len(t, log.Lines, 1)
	assert.Equal(t, crawl.Refused, log.Lines[0].Status)
}

func TestAMovedSeedIsFollowedAndHarvested(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	target := d.put("novy", club(1))
	old := site{"/": http.RedirectHandler(target, http.StatusMovedPermanently)}
	item := d.first(old, apptest.Definition())
	m := d.mend(item, findings.Move)
	assert.Equal(t, findings.Pass, m.After.Verdict)
	assert.Equal(t, []int64{m.AfterID}, d.list(qa.Filter{}))
	assert.Equal(t, target, d.Reload(resources.Resource{ID: item.ResourceID}).Seed.URL.String())
}

func TestASiteWithOtherContentGoesBackToSelection(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.first(only("Spolek", orchard), apptest.Definition())
	d.put("spolek", only("Casino", casino))
	item := d.next()
	d.mend(item, findings.Reselect)
	assert.Equal(t, resources.InRating, d.Reload(resources.Resource{ID: item.ResourceID}).Selection)
}

func TestAShellIsMendedWithTheBrowserAndItsReplayIsCompared(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.WithChromium(t))
	// The page has its text on the live site alone.
	script := fmt.Sprintf(`if (!performance.getEntries()[0].name.includes("/web/"))
		root.innerHTML = %q`, orchard)
	faithful := fmt.Sprintf("root.innerHTML = %q", orchard)
	shell := func(script string) site {
		return only("Spolek", `<div id=root></div><script src=/a.js></script>`).and("/a.js", script)
	}
	d.Accepted(d.put("fickle", shell(script)))
	d.Accepted(d.put("faithful", shell(faithful)))
	after := map[string]int64{}
	for name, item := range d.harvest(apptest.Definition()) {
		m := d.mend(item, findings.Browser)
		require.Equal(t, findings.Pass, m.After.Verdict)
		after[name] = m.AfterID
	}
	require.NoError(t, d.Quality.ReplayDue(t.Context()))

	good := d.item(after["faithful"])
	assert.Empty(t, good.Findings)
	assert.True(t, good.Pictured)
	want := []findings.Kind{findings.TextLost, findings.LooksDifferent}
	assert.Equal(t, want, d.item(after["fickle"]).Findings.Kinds())
}

func TestTheVisualCheckFindsWhatOnlyABrowserAsksFor(t *testing.T) {
	t.Parallel()
	d := newDesk(t, apptest.WithChromium(t))
	late := `<img id=late><script>late.src = ["", "skryty", "obraz"].join("/") + "." + "svg"</script>`
	item := d.first(only("Spolek", orchard+late).and("/skryty/obraz.svg", dot), apptest.Definition())
	require.NoError(t, d.Quality.ReplayDue(t.Context()))
	item = d.item(item.ID)
	require.Equal(t, []findings.Kind{findings.ReplayMisses}, item.Findings.Kinds())

	d.mend(item, findings.Patch)
	require.NoError(t, d.Quality.ReplayDue(t.Context()))
	item = d.item(item.ID)
	assert.Len(t, item.Replayed, 1)
	assert.Empty(t, item.Findings)
}
