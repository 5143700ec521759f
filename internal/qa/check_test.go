package qa_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/qa"
)

func TestEveryCheckIsKeptAndTheLatestDecidesTheQueue(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Accepted(apptest.SampleSites(t)("obec"))
	result, curator := e.Harvest(apptest.Definition())[0], e.User(accounts.Curator)
	listed := func(v qa.Verdict) int64 {
		page, err := e.Quality.Results(t.Context(), v, 0)
		require.NoError(t, err)
		return page.Total
	}
	record := func(in qa.Judgement) error {
		return e.Quality.Record(t.Context(), curator, result.ID, in)
	}
	assert.EqualValues(t, 1, listed(qa.Unchecked))

	err := record(qa.Judgement{Verdict: qa.Fail})
	assert.Equal(t, map[string]string{"comment": "required"}, apptest.Problems(t, err))
	require.NoError(t, record(qa.Judgement{Verdict: qa.Fail, Comment: "No pictures."}))
	assert.ErrorIs(t, record(qa.Judgement{Verdict: qa.Pass}), fault.ErrConflict)
	require.NoError(t, record(qa.Judgement{Verdict: qa.Pass, Seen: 1}))

	assert.Equal(t, []int64{0, 0, 1}, []int64{listed(qa.Unchecked), listed(qa.Fail), listed(qa.Pass)})
	checks, err := e.Quality.Checks(t.Context(), result.ID)
	require.NoError(t, err)
	require.Len(t, checks, 2)
	assert.Equal(t, curator.Actor(), checks[1].By)
	assert.Equal(
		t, []audit.Change{{Field: "verdict", From: "fail", To: "pass"}},
		e.Entries(r.Object())[0].Changes,
	)
}

func TestASeedCannotBeCheckedBeforeItsEnd(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Accepted("a.localhost")
	result := e.Results(e.Start(apptest.Definition()))[0]
	err := e.Quality.Record(t.Context(), e.Admin, result.ID, qa.Judgement{Verdict: qa.Pass})
	want := map[string]string{fault.Whole: "result_unfinished", "verdict": "pass_without_capture"}
	assert.Equal(t, want, apptest.Problems(t, err))
}
