package resources_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// outcomes imports text, and writes what became of each row.
func outcomes(e *apptest.Env, t *testing.T, text string, o imports.Options) []string {
	t.Helper()
	rows, err := e.Import("resources", text, o)
	require.NoError(t, err)
	return postgres.Map(rows, func(row imports.Row) string {
		words := []string{strconv.Itoa(row.Number), string(row.Outcome)}
		for _, problems := range []fault.Invalid{row.Problems, row.Warnings} {
			for _, name := range problems.Fields() {
				words = append(words, name+":"+problems[name].Code)
			}
		}
		return strings.Join(words, " ")
	})
}

func TestAnImportAccountsForEveryRowAndASecondAddsNothing(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Nominated("known.cz")
	const file = "Title,URL,Scope\nOne,one.cz,Domain\nAgain,https://www.one.cz/?utm_source=x,\n" +
		"Known,known.cz,\nBad,no address,\nWide,two.cz,galaxy\nTwo,two.cz/blog,\n"
	want := []string{
		"2 new",
		"3 duplicate",
		"4 duplicate",
		"5 rejected url:url",
		"6 rejected url:scope_kind",
		"7 new",
	}
	assert.Equal(t, want, outcomes(e, t, file, imports.Options{DryRun: true}))
	assert.Len(t, titles(e, t, resources.Filter{}), 1)

	assert.Equal(t, want, outcomes(e, t, file, imports.Options{Accept: true}))
	assert.Equal(
		t, []string{"Two", "One"}, titles(e, t, resources.Filter{Selection: resources.Accepted}),
	)
	one, err := e.Resources.Named(t.Context(), "One")
	require.NoError(t, err)
	assert.Equal(t, weburl.Domain, one.Seed.Kind)
	assert.Equal(t, "resource.import", e.Entries(one.Object())[0].Action)

	want[0], want[5] = "2 duplicate", "7 duplicate"
	assert.Equal(t, want, outcomes(e, t, file, imports.Options{}))
}

func TestEachColumnIsCheckedAndNamedInItsProblem(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Nominated("known.cz")
	assert.Equal(t, []string{
		"2 new",
		"3 new curator:curator_left_out",
		"4 new issn:kept_in_note",
		"5 rejected reason:required",
		"6 rejected postponed_until:date_doubtful",
		"7 rejected selection:not_a_choice",
		"8 rejected other_seeds:known_address",
		"9 new urgent:kept_in_note",
	}, outcomes(e, t, "Adresa;Jazyk;Kurátor;ISSN;Výběr;Odloženo do;Další semínka;Naléhavé\n"+
		"a.cz;čeština;;;Odloženo;1. 3. 2027;;ano\nb.cz;;someone\nc.cz;;;1234-5678\nd.cz;;;;rejected\n"+
		"e.cz;;;;postponed;03/04/2027\nf.cz;;;;maybe\ng.cz;;;;;;known.cz\nh.cz;;;;;;;soon\n",
		imports.Options{}))
	c, err := e.Resources.Named(t.Context(), "c.cz")
	require.NoError(t, err)
	assert.Equal(t, []string{"", `issn: "1234-5678"`}, []string{c.ISSN, c.Note})
	a, err := e.Resources.Named(t.Context(), "a.cz")
	require.NoError(t, err)
	assert.Equal(t, []any{"cs", "2027-03-01", true},
		[]any{a.Language, calendar.Format(a.PostponedUntil), a.Urgent})
}

func longList(rows int) string {
	var list strings.Builder
	list.WriteString("url,title,urgent\n")
	for i := range rows {
		fmt.Fprintf(&list, "site%d.cz,Site %d,%t\n", i, i%7, i%3 == 0)
	}
	return list.String()
}

func TestADryRunFindsADuplicateOfARowLongBefore(t *testing.T) {
	t.Parallel()
	rows, err := apptest.New(t).
		Import("resources", longList(2500)+"site1.cz\n", imports.Options{DryRun: true})
	require.NoError(t, err)
	assert.Equal(t, imports.Duplicate, rows[2500].Outcome)
	assert.Equal(t, 3, rows[2500].Twin)
}

func TestAFileThatBreaksLateAddsNothing(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	_, err := e.Import("resources", longList(6500)+"last.cz,\"never closed\n", imports.Options{})
	var refusal *sheet.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, 6502, refusal.Row)
	assert.Empty(t, titles(e, t, resources.Filter{}))
}

func TestPagesListEachResourceOnceInAnyOrder(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	outcomes(e, t, longList(151), imports.Options{})
	byTitle := titles(e, t, resources.Filter{Order: resources.ByTitle})
	assert.Len(t, byTitle, 151)
	for _, order := range []resources.Order{"", resources.Oldest, resources.ByPriority} {
		found := titles(e, t, resources.Filter{Order: order})
		assert.Equal(t, byTitle, slices.Sorted(slices.Values(found)), order)
	}
}

func everyResource(e *apptest.Env, t *testing.T) (all []audit.Fields) {
	t.Helper()
	require.NoError(t, e.Resources.Each(t.Context(), resources.Filter{Order: resources.Oldest},
		func(r resources.Resource) error {
			all = append(all, r.Fields())
			return nil
		}))
	return all
}

func TestAnExportImportsBackToTheSameResources(t *testing.T) {
	t.Parallel()
	withCurator := func() *apptest.Env {
		e := apptest.New(t)
		in := accounts.Details{Name: "curator", Roles: []accounts.Role{accounts.Curator}}
		_, err := e.Accounts.Add(t.Context(), e.Admin, in, apptest.Password)
		require.NoError(t, err)
		return e
	}
	e := withCurator()
	r := e.Edit(e.Accepted("háčky.cz/a,b;c?x=1", `=HYPERLINK("x")`), func(in *resources.Details) {
		in.Description, in.Note = "Řádek;\n\"druhý\", https://a.cz", "+420 – '@home"
		in.Language, in.ISSN, in.Keywords, in.Urgent = "sk", "2049-3630", "-a, b c", true
		in.Curator, in.Proposer, in.ProposerName = "curator", resources.ByISSNAgency, "# 1"
	})
	seeds := r.SeedsEdit()
	seeds.Seeds[0].From = "2020-01-01"
	seeds.Seeds = append(seeds.Seeds, resources.TypedSeed{URL: "old.cz/a..b", Until: "2019-12-31"},
		resources.TypedSeed{URL: "b.cz", Scope: weburl.Domain})
	require.NoError(t, e.Resources.EditSeeds(t.Context(), e.Admin, r.ID, seeds))
	decide(e, t, e.Nominated("rejected.cz", "00123"), resources.Rejected)
	decide(e, t, e.Nominated("postponed.cz", "1. 3."), resources.Postponed)

	for _, o := range []sheet.WriteOptions{
		{Format: sheet.CSV}, {Format: sheet.CSV, Semicolons: true}, {Format: sheet.XLSX},
	} {
		var file strings.Builder
		require.NoError(
			t, e.Resources.Export(t.Context(), &file, resources.Filter{Order: resources.Oldest}, o),
		)
		other := withCurator()
		assert.Equal(
			t, []string{"2 new", "3 new", "4 new"}, outcomes(other, t, file.String(), imports.Options{}),
		)
		assert.Equal(t, everyResource(e, t), everyResource(other, t), o)
	}
}

func TestANominationGivesUpRatherThanWaitOutAnImport(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	var during error
	_, err := e.Imports.Run(
		t.Context(),
		e.Admin,
		"resources",
		strings.NewReader("a.cz"),
		imports.Options{},
		func(sheet.Layout, []imports.Row) error {
			_, during = e.Resources.Nominate(t.Context(), e.Admin, resources.Details{URL: "b.cz"})
			return nil
		},
	)
	require.NoError(t, err)
	assert.ErrorIs(t, during, fault.ErrBusy)
}
