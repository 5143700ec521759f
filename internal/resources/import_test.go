package resources_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/sheet"
	"github.com/waadmin/waadmin/internal/weburl"
)

func importText(
	e *apptest.Env, t *testing.T, text string, opts resources.ImportOptions,
) (resources.ImportReport, error) {
	t.Helper()
	return e.Resources.Import(t.Context(), e.Admin, strings.NewReader(text), opts)
}

func TestAnImportAccountsForEveryRowAndASecondAddsNothing(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Nominated("known.cz")
	const file = "Title,URL,Scope\nOne,one.cz,Domain\nAgain,https://www.one.cz/,\n" +
		"Known,known.cz,\nBad,no address,\nWide,two.cz,galaxy\nTwo,two.cz/blog,\n"

	tried, err := importText(e, t, file, resources.ImportOptions{DryRun: true})
	require.NoError(t, err)
	assert.Len(t, titles(e, t, resources.Filter{}), 1)

	report, err := importText(e, t, file, resources.ImportOptions{Accept: true})
	require.NoError(t, err)
	assert.Equal(t, tried, report)
	assert.Equal(
		t,
		resources.ImportReport{Created: 2, Duplicates: 2, Rejected: []resources.RejectedRow{
			{
				Row:      5,
				Problems: fault.Field("url", "url"),
			},
			{Row: 6, Problems: fault.Field("url", "scope_kind")},
		}},
		report,
	)
	assert.Equal(
		t, []string{"Two", "One"}, titles(e, t, resources.Filter{Selection: resources.Accepted}),
	)
	one, err := e.Resources.Named(t.Context(), "One")
	require.NoError(t, err)
	assert.Equal(t, weburl.Domain, one.Seed.Kind)
	assert.Equal(t, "resource.import", e.Entries(one.Object())[0].Action)

	report, err = importText(e, t, file, resources.ImportOptions{})
	require.NoError(t, err)
	assert.Equal(t, [2]int{0, 4}, [2]int{report.Created, report.Duplicates})
}

func longList(rows int) string {
	var list strings.Builder
	list.WriteString("url,title\n")
	for i := range rows {
		fmt.Fprintf(&list, "site%d.cz,Site %d\n", i, i%7)
	}
	return list.String()
}

func TestAFileThatBreaksLateAddsNothing(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	_, err := importText(e, t, longList(2500)+"last.cz,\"never closed\n", resources.ImportOptions{})
	var refusal *sheet.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, 2502, refusal.Row)
	assert.Empty(t, titles(e, t, resources.Filter{}))
}

func TestPagesListEachResourceOnceInEitherOrder(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	_, err := importText(e, t, longList(151), resources.ImportOptions{})
	require.NoError(t, err)
	newest, byTitle := titles(e, t, resources.Filter{}), titles(e, t, resources.Filter{ByTitle: true})
	assert.Len(t, newest, 151)
	assert.Equal(t, slices.Sorted(slices.Values(newest)), byTitle)
}
