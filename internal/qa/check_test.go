package qa_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/replay"
)

func TestEveryCheckIsKeptAndAPersonsDecides(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	id := d.first(club(2), apptest.Definition()).ID
	record := func(in qa.Judgement) error { return d.Quality.Record(t.Context(), d.curator, id, in) }

	err := record(qa.Judgement{Verdict: findings.Fail})
	assert.Equal(t, map[string]string{"comment": "required"}, apptest.Problems(t, err))
	d.record(id, qa.Judgement{
		Verdict: findings.Fail, Comment: "No sound.", InOrder: []qa.Point{"content"},
	})
	assert.Equal(t, []int64{id}, d.list(qa.Filter{Verdict: findings.Fail}))
	require.ErrorIs(t, record(qa.Judgement{Verdict: findings.Pass}), fault.ErrConflict)
	d.record(id, qa.Judgement{Verdict: findings.Pass, Seen: 1})

	checks, err := d.Quality.Checks(t.Context(), id)
	require.NoError(t, err)
	require.Len(t, checks, 3)
	assert.Equal(t, d.curator.Actor(), checks[1].By)
	assert.Equal(t, []string{"content"}, checks[1].InOrder)
	assert.True(t, checks[2].Automatic)
	change := audit.Change{Field: "verdict", From: "fail", To: "pass"}
	assert.Equal(t, []audit.Change{change}, d.Entries(d.item(id).Object())[0].Changes)
}

func TestASeedCannotBeCheckedBeforeItsEnd(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Accepted("a.localhost")
	result := e.Results(e.Start(apptest.Definition()))[0]
	err := e.Quality.Record(t.Context(), e.Admin, result.ID, qa.Judgement{Verdict: findings.Pass})
	assert.Equal(t, map[string]string{fault.Whole: "result_unfinished"}, apptest.Problems(t, err))
}

func TestCommonAndRareWordsFindResultsInTheQueuesOrder(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	for i := range 22 {
		d.Accepted(d.put(fmt.Sprint("obec", i), site{}))
	}
	d.Accepted(d.put("obec1-good", club(1)))
	items := d.harvest(apptest.Definition())
	assert.Equal(t, d.list(qa.Filter{}), d.list(qa.Filter{Query: "obec"}))
	rare := d.list(qa.Filter{Query: "obec1"})
	require.Len(t, rare, 12)
	assert.Equal(t, items["obec1-good"].ID, rare[11])
	next, err := d.Quality.Next(t.Context(), d.curator, qa.Filter{Query: "obec1"}, rare[10])
	require.NoError(t, err)
	assert.Equal(t, rare[11], next)
}

func TestTheQueueHasTheWorstFirstAndManyAreApprovedAtOnce(t *testing.T) {
	t.Parallel()
	d, ctx := newDesk(t), t.Context()
	for name, s := range map[string]site{
		"good": club(1), "gone": {}, "bare": club(1).with("/foto/", 404),
	} {
		d.Accepted(d.put(name, s))
	}
	items := d.harvest(apptest.Definition())
	gone, bare, good := items["gone"].ID, items["bare"].ID, items["good"].ID
	require.Equal(t, []int64{gone, bare, good}, d.list(qa.Filter{}))
	assert.Equal(t, []int64{bare}, d.list(qa.Filter{Kind: findings.MissingImages}))
	assert.Equal(t, []int64{good}, d.list(qa.Filter{Query: "GOOD"}))
	for from, want := range map[int64]int64{0: gone, gone: bare, good: gone} {
		next, err := d.Quality.Next(ctx, d.curator, qa.Filter{}, from)
		require.NoError(t, err)
		assert.Equal(t, want, next)
	}

	require.NoError(t, d.Quality.Assign(ctx, d.curator, []int64{bare}, d.curator.ID))
	assert.Equal(t, []int64{bare}, d.list(qa.Filter{AssigneeID: d.curator.ID}))
	err := d.Quality.Assign(ctx, d.curator, []int64{bare}, d.User(accounts.Viewer).ID)
	assert.Equal(t, map[string]string{"assignee": "choose"}, apptest.Problems(t, err))

	items = d.harvest(apptest.Definition())
	gone, bare, good = items["gone"].ID, items["bare"].ID, items["good"].ID
	require.Equal(t, []int64{gone, bare, good}, d.list(qa.Filter{}), "the latest take their places")
	assert.Equal(t, d.curator.ID, items["bare"].AssigneeID)
	d.record(gone, qa.Judgement{Verdict: findings.Fail, Comment: "Gone."})
	approved, err := d.Quality.Approve(ctx, d.curator, []int64{gone, bare, good})
	require.NoError(t, err)
	assert.Equal(t, 2, approved)
	assert.Empty(t, d.list(qa.Filter{}))
}

func TestAResourceIsDueAfterItsFirstCaptureAndThenEveryTwoYears(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	first := d.first(club(1), apptest.Definition())
	assert.True(t, first.Waits)
	d.record(first.ID, qa.Judgement{Verdict: findings.Pass})
	second := d.next()
	assert.False(t, second.Waits)

	d.Clock.Advance(727 * 24 * time.Hour)
	assert.Empty(t, d.list(qa.Filter{}))
	d.Clock.Advance(7 * 24 * time.Hour)
	assert.Equal(t, []int64{second.ID}, d.list(qa.Filter{}))
	rarer := qa.SettingsForm{Months: 36, Version: 1}
	require.NoError(t, d.Quality.SaveSettings(t.Context(), d.Admin, rarer))
	assert.Empty(t, d.list(qa.Filter{}))
}

func TestTheReferenceIsThePinnedResultOrElseTheLastApproved(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	large := d.first(club(30), apptest.Definition())
	d.put("spolek", club(2))
	small := d.next()
	assert.Equal(t, large.ID, d.next().ReferenceID, "a flagged result is no reference")

	d.record(small.ID, qa.Judgement{Verdict: findings.Pass})
	last := d.next()
	assert.Equal(t, small.ID, last.ReferenceID)
	assert.Empty(t, last.Findings)

	require.NoError(t, d.Quality.Pin(t.Context(), d.curator, large.ID, true))
	want := findings.Finding{Kind: findings.Documents, Count: 8, Of: 36}
	assert.Equal(t, want, d.item(last.ID).Findings.Find(findings.Documents))
}

func TestThresholdsHaveOverridesAndAnAcceptedFindingStaysQuiet(t *testing.T) {
	t.Parallel()
	d, ctx := newDesk(t), t.Context()
	item := d.first(club(1).and("/foto/0.svg", 404), apptest.Definition())
	require.Equal(t, findings.Review, item.Verdict)

	lenient := qa.SettingsForm{Months: 24, Version: 1}
	lenient.Thresholds = qa.Typed{"missing_percent": "50 %"}
	require.NoError(t, d.Quality.SaveSettings(ctx, d.Admin, lenient))
	apptest.Await(t, "it was not judged again", func() bool {
		return d.item(item.ID).Verdict == findings.Pass
	})

	norms := func(percent string) error {
		in := qa.NormsForm{Thresholds: qa.Typed{"missing_percent": percent}}
		return d.Quality.SaveNorms(ctx, d.curator, item.ResourceID, in)
	}
	want := map[string]string{"thresholds[missing_percent]": "percent"}
	assert.Equal(t, want, apptest.Problems(t, norms("101")))
	require.NoError(t, norms("10"))
	assert.Equal(t, findings.Review, d.item(item.ID).Verdict)

	require.NoError(t, d.Quality.Accept(ctx, d.curator, item.ID, findings.MissingImages))
	next := d.next()
	assert.Equal(t, findings.Pass, next.Verdict)
	assert.True(t, next.Findings.Find(findings.MissingImages).Normal)
}

func TestAHiddenResultIsNotShownAndReadersGetTheCaptureBeforeIt(t *testing.T) {
	t.Parallel()
	d, ctx := newDesk(t), t.Context()
	at, reader := d.StartSites(app.Exposure{}), apptest.NewClient(t)
	parked := d.first(only("spolek.cz", "<h1>Tato doména je na prodej</h1>"), apptest.Definition())
	earlier := parked.CapturedAt.Add(-48 * time.Hour).UTC()
	d.Captured(access.Capture{URL: parked.Seed, At: earlier})
	d.Contract(apptest.Terms(d.url("spolek")))
	read := func() apptest.Reply {
		return reader.Follow(at.Replay + replay.Path(parked.CapturedAt, replay.Identity, parked.Seed))
	}
	require.Contains(t, read().Body, "na prodej")

	require.NoError(t, d.Quality.Hide(ctx, d.curator, parked.ID, true))
	assert.Equal(t, earlier.Format(http.TimeFormat), read().Header.Get("Memento-Datetime"))
	index := reader.Get(at.Replay + "/cdx?url=" + parked.Seed.String()).Body
	assert.Contains(t, index, earlier.Format("20060102"))
	assert.NotContains(t, index, parked.CapturedAt.UTC().Format("20060102"))
	require.NoError(t, d.Quality.Hide(ctx, d.curator, parked.ID, false))
	assert.Contains(t, read().Body, "na prodej")

	d.record(parked.ID, qa.Judgement{Verdict: findings.Pass})
	require.ErrorIs(t, d.Quality.Hide(ctx, d.curator, parked.ID, true), fault.ErrConflict)
}

func TestAProblemHasAKindAnOwnerAStateAndAHistory(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	r, operator := e.Accepted("a.localhost"), e.User(accounts.Operator)
	in := qa.ProblemDetails{Kind: "blocked", Note: "A firewall.", OwnerID: operator.ID, State: "open"}
	require.NoError(t,
		postgres.Done(e.Quality.SaveProblem(ctx, operator, qa.Problem{ResourceID: r.ID}, in)))
	mine := func() []qa.Problem {
		page, err := e.Quality.Problems(ctx, qa.ProblemFilter{OwnerID: operator.ID}, 0)
		require.NoError(t, err)
		return page.Items
	}
	require.Len(t, mine(), 1)

	p := mine()[0]
	in.State, in.Version = "solved", p.Version
	require.NoError(t, postgres.Done(e.Quality.SaveProblem(ctx, operator, p, in)))
	require.ErrorIs(t, postgres.Done(e.Quality.SaveProblem(ctx, operator, p, in)), fault.ErrConflict)
	assert.Empty(t, mine())
	change := audit.Change{Field: "problem_state", From: "open", To: "solved"}
	assert.Equal(t, []audit.Change{change}, e.Entries(r.Object())[0].Changes)
}
