package dublincore_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
)

func edit(statements ...dublincore.Statement) dublincore.Edit {
	title := dublincore.Statement{Element: dublincore.Title, Text: "Title"}
	return dublincore.Edit{State: dublincore.Draft, Statements: append(statements, title)}
}

func TestARecordKeepsRepeatedValuesInOrderWithTheirLanguages(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Accepted("a.cz")
	in := edit(
		dublincore.Statement{Element: dublincore.Title, Text: "Název", Lang: "cze"},
		dublincore.Statement{Element: dublincore.Subject},
		dublincore.Statement{Element: dublincore.Language, Text: "ger", Lang: "cs"},
		dublincore.Statement{Element: dublincore.Date, Text: "2019-03/2019"},
	)
	require.NoError(t, e.Records.Save(t.Context(), e.Admin, r.ID, in))
	record, err := e.Records.RecordOf(t.Context(), r.ID)
	require.NoError(t, err)
	assert.Equal(t, []dublincore.Statement{
		{Element: dublincore.Title, Text: "Název", Lang: "cs"},
		{Element: dublincore.Language, Text: "de"},
		{Element: dublincore.Date, Text: "2019-03/2019"},
		{Element: dublincore.Title, Text: "Title"},
	}, record.Statements)
	assert.Len(t, record.Edit(r, "").Statements, 16, "every element has a row")
	assert.Contains(
		t, e.Entries(r.Object())[0].Changes, audit.Change{Field: "dc_title", To: "Název [cs]\nTitle"},
	)
	assert.ErrorIs(t, e.Records.Save(t.Context(), e.Admin, r.ID, in), fault.ErrConflict)
}

func TestBadValuesAreRefusedInTheirRow(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Accepted("a.cz")
	for s, code := range map[dublincore.Statement]string{
		{Element: dublincore.Date, Text: "2024-02-30"}:              "period",
		{Element: dublincore.Date, Text: "2024/2019"}:               "period",
		{Element: dublincore.Language, Text: "Klingon"}:             "language",
		{Element: dublincore.Language, Text: "und"}:                 "language",
		{Element: dublincore.Type, Text: "Website"}:                 "not_a_choice",
		{Element: dublincore.Subject, Text: "a\x1bb"}:               "unprintable",
		{Element: dublincore.Title, Text: strings.Repeat("ř", 501)}: "too_long",
		{Element: "colour", Text: "red"}:                            "invalid",
	} {
		err := e.Records.Save(t.Context(), e.Admin, r.ID, edit(s))
		assert.Equal(t, map[string]string{"statements[0].text": code}, apptest.Problems(t, err), s)
	}
	untitled := dublincore.Record{}.Edit(r, "")
	untitled.Statements[0].Text = ""
	err := e.Records.Save(t.Context(), e.Admin, r.ID, untitled)
	assert.Equal(t, map[string]string{"statements[0].text": "required"}, apptest.Problems(t, err))
}

func TestOnlyAnAcceptedResourceIsPublishedAndThenLeavesTheQueue(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	in := edit()
	in.State = dublincore.Published
	err := e.Records.Save(t.Context(), e.Admin, e.Nominated("undecided.cz").ID, in)
	assert.Equal(t, map[string]string{fault.Whole: "publish_unaccepted"}, apptest.Problems(t, err))

	drafted := e.Accepted("draft.cz")
	e.Catalogue(drafted, dublincore.Draft)
	e.Catalogue(e.Accepted("published.cz"), dublincore.Published)
	waiting, err := e.Records.Waiting(t.Context(), 0)
	require.NoError(t, err)
	assert.Equal(t, []resources.Resource{drafted}, waiting.Items)
}
