package whole_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
)

func edit(statements ...metadata.Statement) dublincore.Edit {
	title := metadata.Statement{Element: metadata.Title, Text: "Title"}
	return dublincore.Edit{State: draft, Statements: append(statements, title)}
}

func TestARecordKeepsRepeatedValuesInOrderWithTheirLanguages(t *testing.T) {
	f := setup(t)
	of := f.Accepted("a.cz").Object()
	in := edit(
		metadata.Statement{Element: metadata.Title, Text: "Název", Lang: "cze"},
		metadata.Statement{Element: metadata.Subject},
		metadata.Statement{Element: metadata.Spatial, Text: "Wien", Lang: "němčina"},
	)
	require.NoError(t, f.Records.Save(t.Context(), f.Admin, of, in))
	assert.Equal(t, metadata.Statements{
		{Element: metadata.Title, Text: "Název", Lang: "cs"},
		{Element: metadata.Spatial, Text: "Wien", Lang: "de"},
		{Element: metadata.Title, Text: "Title"},
	}, f.Record(of).Statements)
	assert.Contains(t, f.Entries(of)[0].Changes, audit.Change{
		Field: "dc_title", To: "Název [cs]\nTitle",
	})
	assert.ErrorIs(t, f.Records.Save(t.Context(), f.Admin, of, in), fault.ErrConflict)
	assert.ErrorIs(t,
		f.Records.Save(t.Context(), f.User(accounts.Curator), of, in), fault.ErrForbidden)
}

func TestValuesAreReadAsPeopleTypeThem(t *testing.T) {
	f := setup(t)
	for typed, want := range map[[2]string]string{
		{"language", "Romany"}:                              "rom",
		{"language", "ger"}:                                 "de",
		{"issued", "2019–2024"}:                             "2019/2024",
		{"issued", "2019-"}:                                 "2019/",
		{"date", "1. 3. 2024 / 2024-03"}:                    "2024-03-01/2024-03",
		{"date", "2024-03-01T10:15+01:00"}:                  "2024-03-01T10:15+01:00",
		{"issn", "03178471"}:                                "0317-8471",
		{"identifier", "urn:ISSN:0317-8471"}:                "0317-8471",
		{"type", "http://purl.org/dc/dcmitype/Sound"}:       "Sound",
		{"accrualPeriodicity", "three times a week"}:        "threeTimesAWeek",
		{"alternative", " Two\n lines, c\u030cerny\u0301 "}: "Two lines, černý",
	} {
		c, problems, err := f.Records.Read(
			t.Context(), edit(metadata.Statement{Element: metadata.Element(typed[0]), Text: typed[1]}),
		)
		require.NoError(t, errors.Join(err, problems.Err()), typed)
		assert.Equal(t, want, c.Statements[0].Text)
	}
}

func TestBadValuesAreRefusedInTheirRow(t *testing.T) {
	f := setup(t)
	of := f.Accepted("a.cz").Object()
	for typed, code := range map[[2]string]string{
		{"date", "2024-02-30"}:              "period",
		{"date", "2024-03-01T10:15"}:        "period",
		{"date", "/2024"}:                   "period",
		{"issued", "2024/2019"}:             "end_before_start",
		{"language", "Martian"}:             "language",
		{"issn", "0317-8472"}:               "issn_check",
		{"identifier", "ISSN 0317-8472"}:    "issn_check",
		{"type", "Website"}:                 "not_a_choice",
		{"subject", "a\x1bb"}:               "unprintable",
		{"title", strings.Repeat("ř", 501)}: "too_long",
		{"colour", "red"}:                   "invalid",
	} {
		in := edit(metadata.Statement{Element: metadata.Element(typed[0]), Text: typed[1]})
		err := f.Records.Save(t.Context(), f.Admin, of, in)
		assert.Equal(t, map[string]string{"statements[0].text": code}, apptest.Problems(t, err), typed)
	}
	err := f.Records.Save(t.Context(), f.Admin, of, dublincore.Record{}.Edit())
	assert.Equal(t, map[string]string{"statements[0].text": "required"}, apptest.Problems(t, err))
}

func TestTheCompletenessMarkNamesWhatIsMissing(t *testing.T) {
	f := setup(t)
	thin := f.site("thin.cz", draft)
	assert.Equal(t,
		[]metadata.Element{"description", "subject", "publisher", "issued", "language"}, thin.Missing())
	full := f.site("full.cz", draft, apptest.Under("Hudba"), apptest.Saying(
		metadata.Abstract, "About",
	),
		apptest.Saying(
			metadata.Creator, "A choir",
		), apptest.Saying(metadata.Date, "2020"), apptest.Saying(metadata.Language, "cs"))
	assert.Empty(t, full.Missing())
	assert.Equal(t, []string{"conspectus:9"}, keys(full))
	ids, err := f.Records.Matching(t.Context(), dublincore.Filter{Incomplete: true}, 10)
	require.NoError(t, err)
	assert.Equal(t, []int64{thin.ID}, ids)
}

func TestARecordGoesFromTheQueueToWithdrawn(t *testing.T) {
	f := setup(t)
	in := edit()
	in.State = published
	err := f.Records.Save(t.Context(), f.Admin, f.Nominated("undecided.cz").Object(), in)
	assert.Equal(t, map[string]string{fault.Whole: "publish_unaccepted"}, apptest.Problems(t, err))

	r := f.Accepted("a.cz")
	queues := func() []int64 {
		waiting, err := f.Records.Waiting(t.Context(), 0)
		require.NoError(t, err)
		drafted, err := f.Records.Drafted(t.Context(), 0)
		require.NoError(t, err)
		return []int64{waiting.Total, drafted.Total}
	}
	assert.Equal(t, []int64{1, 0}, queues())
	require.NoError(t, f.Records.StartAll(t.Context(), f.Admin))
	assert.Equal(t, []int64{0, 1}, queues())
	assert.Equal(t, draft, f.Describe(r.Object(), withdrawn).State, "it was never published")
	assert.Equal(t, published, f.Describe(r.Object(), published).State)
	assert.Equal(t, withdrawn, f.Describe(r.Object(), draft).State)
	assert.Equal(t, []int64{0, 0}, queues())
}

func TestAnEarlierVersionIsComparedAndRestored(t *testing.T) {
	f, ctx := setup(t), t.Context()
	first := f.site(
		"a.cz", draft, apptest.Saying(metadata.Subject, "old"), apptest.Under("conspectus:1"),
	)
	f.Describe(first.Of, draft)
	second := f.Describe(
		first.Of, published, apptest.Saying(metadata.Subject, "new"), apptest.Under(),
	)
	assert.EqualValues(t, 2, second.Version, "a save that changes nothing makes no version")
	assert.Equal(t, []dublincore.Difference{
		{Field: "dc_subject", Removed: []string{}, Added: []string{"new"}},
		{
			Field: "subjects", Removed: []string{"Antropologie, etnografie (conspectus:1)"},
			Added: []string{},
		},
	}, second.Differences(first.Content))

	assert.ErrorIs(t,
		f.Records.Restore(ctx, f.Admin, first.ID, 1, dublincore.Restoring{Version: 1}),
		fault.ErrConflict)
	require.NoError(t, f.Records.Restore(ctx, f.Admin, first.ID, 1, dublincore.Restoring{Version: 2}))
	versions, err := f.Records.Versions(ctx, first.ID, 0)
	require.NoError(t, err)
	require.Len(t, versions, 3)
	assert.Equal(t, first.Content, versions[0].Content)
	assert.Equal(t, second.Content, versions[1].Content)
	assert.Equal(t, published, f.Record(first.Of).State)
}

func TestABulkEditChangesAllOrNone(t *testing.T) {
	f := setup(t)
	a, b := f.site("a.cz", draft, apptest.Saying(metadata.Publisher, "Old")), f.site("b.cz", draft)
	undecided := f.Describe(f.Nominated("c.cz").Object(), draft)
	change := func(in dublincore.Bulk, more ...int64) error {
		return f.Records.ChangeAll(t.Context(), f.Admin, append(more, a.ID, b.ID, a.ID), in)
	}
	value := func(action dublincore.Action, e metadata.Element, text string) dublincore.Bulk {
		return dublincore.Bulk{Action: action, Statement: metadata.Statement{Element: e, Text: text}}
	}
	assert.Contains(t,
		apptest.Problems(t, change(dublincore.Bulk{Action: dublincore.Publish}, undecided.ID)),
		fault.Whole)
	assert.Equal(t, map[string]string{fault.Whole: "untitled"},
		apptest.Problems(t, change(value(dublincore.RemoveValue, metadata.Title, "b.cz"))))
	assert.Equal(t, a, f.Record(a.Of))

	for _, in := range []dublincore.Bulk{
		value(dublincore.SetValue, metadata.Publisher, "New"),
		value(dublincore.AddValue, metadata.Subject, "x"),
		value(dublincore.AddValue, metadata.Subject, "y"),
		value(dublincore.RemoveValue, metadata.Subject, "X"),
		{Action: dublincore.AddSubject, Subjects: []string{"1", "2"}},
		{Action: dublincore.RemoveSubject, Subjects: []string{"1"}},
		{Action: dublincore.Publish},
	} {
		require.NoError(t, change(in), in)
	}
	for _, r := range []dublincore.Record{f.Record(a.Of), f.Record(b.Of)} {
		assert.Equal(t, published, r.State)
		assert.Equal(t, []string{"New"}, texts(r.Values(metadata.Publisher)))
		assert.Equal(t, []string{"y"}, texts(r.Values(metadata.Subject)))
		assert.Equal(t, []string{"conspectus:2"}, keys(r))
	}
}

func TestAMergeBringsNothingHiddenIntoAPublishedRecord(t *testing.T) {
	f := setup(t)
	kept := f.site("a.cz", published)
	gone := f.site("b.cz", published, apptest.Saying(metadata.Subject, "hidden"))
	f.TakeDown(access.Order{URL: "b.cz"})
	require.NoError(t, f.Resources.Merge(t.Context(), f.Admin, gone.Of.ID, kept.Of.ID))
	assert.NotRegexp(t, `hidden|b\.cz`, f.exported(metadata.DC))
}
