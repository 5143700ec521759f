package contracts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// imported gives each row's outcome, or for a rejected one its causes.
func imported(t *testing.T, e *apptest.Env, file string) []string {
	t.Helper()
	rows, err := e.Import("contracts", file, imports.Options{})
	require.NoError(t, err)
	return postgres.Map(rows, func(row imports.Row) string {
		if row.Outcome == imports.Rejected {
			return fmt.Sprint(apptest.Problems(t, row.Problems))
		}
		return string(row.Outcome)
	})
}

func all(t *testing.T, e *apptest.Env) (list []contracts.Contract) {
	t.Helper()
	keep := func(c contracts.Contract) error {
		list = append(list, c)
		return nil
	}
	require.NoError(t, e.Contracts.Each(t.Context(), contracts.Filter{}, keep))
	return list
}

func exported(t *testing.T, e *apptest.Env, format sheet.Format) string {
	t.Helper()
	var file strings.Builder
	o := sheet.WriteOptions{Format: format}
	require.NoError(t, e.Contracts.Export(t.Context(), &file, contracts.Filter{}, o))
	return file.String()
}

func TestAnImportReadsDatesAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	typed := []string{"2024-03-01", "1. 3. 2024", "01.03.2024", "1. března 2024", "45352"}
	file := "Vydavatel;URL;Platnost od\n"
	for i, date := range typed {
		file += fmt.Sprintf("Spolek;s%d.cz;%s\n", i, date)
	}
	imported(t, e, file)
	list := all(t, e)
	require.Len(t, list, len(typed))
	for _, c := range list {
		assert.Equal(t, "2024-03-01", c.Terms().StartsOn)
		assert.Equal(t, contracts.InForce, c.Status)
	}
}

func TestABadRowIsRejectedWithItsCause(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	assert.Equal(t, []string{
		"map[start:date_doubtful]", "map[end:end_before_start]", "map[end:date]",
		"map[number:number_is_date]", "map[status:not_signed]", "map[exclude:exclusion_outside]",
		"map[publisher:required]", "new",
	}, imported(t, e, `number,publisher,url,start,end,status,exclude
1/2024,Rejected,a.cz,03/04/2024,,,
2/2024,Rejected,a.cz,2024-03-02,1. 3. 2024,,
3/2024,Rejected,a.cz,2024-03-01,30. 2. 2025,,
2024-04-01,Rejected,a.cz,2024-03-01,,,
5/2024,Rejected,a.cz,2024-03-01,,declined,
6/2024,Rejected,a.cz,2024-03-01,,,b.cz/x
7/2024,,a.cz,2024-03-01,,,
8/2024,Spolek,a.cz,2024-03-01,,platná,/private
`))
	publishers, err := e.Contracts.Publishers(t.Context(), "", 0)
	require.NoError(t, err)
	assert.EqualValues(t, 1, publishers.Total)
	assert.Equal(t, []string{"a.cz/private/*"}, addresses(all(t, e)[0].Exclusions))
}

const oldList = `number,publisher,url,start
41 / 2026,Spolek,a.cz,2026-01-05
41/2026,SPOLEK,b.cz,2026-01-05
S-2019-7,Spolek,c.cz,2019-01-05
,Ústav,d.cz,
`

func TestImportedNumbersAreKeptAndSigningGoesOnAfterThem(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	_, err := e.Import("contracts", oldList, imports.Options{DryRun: true})
	require.NoError(t, err)
	assert.Equal(t, "1/2026", e.Contract(apptest.Terms("before.cz")).Number)

	assert.Equal(t, []string{"new", "new", "new", "new"}, imported(t, e, oldList))
	e.Contract(apptest.Terms("after.cz"))
	list := all(t, e)
	assert.Equal(t, []string{"1/2026", "41/2026", "S-2019-7", "", "42/2026"},
		postgres.Map(list, func(c contracts.Contract) string { return c.Number }))
	assert.Equal(t, []string{"a.cz/*", "b.cz/*"}, addresses(list[1].Scopes))
}

func TestASecondImportChangesNothing(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	imported(t, o.Env, oldList)
	o.wait(3)
	before := all(t, o.Env)
	assert.Equal(t,
		[]string{"duplicate", "duplicate", "duplicate", "duplicate", "map[number:number_taken]"},
		imported(t, o.Env, oldList+"41/2026,Spolek,more.cz,2026-01-05\n"))
	assert.Equal(t, before, all(t, o.Env))
}

func (o *office) everyKindOfContract() {
	full := twoSites()
	full.Sign, full.SignedOn, full.EndsOn = true, "2026-02-01", "2030-12-31"
	full.Embargo, full.KeepOpen, full.Note = "6", true, "=Two lines,\n\"quoted\""
	full.Scopes = append(full.Scopes,
		contracts.TypedScope{URL: "c.cz", Kind: weburl.Domain},
		contracts.TypedScope{URL: "sub.c.cz", Kind: weburl.Host, Excluded: true},
		contracts.TypedScope{URL: "d.cz/p.php?id=1", Kind: weburl.Page},
		contracts.TypedScope{URL: "e.cz/files/a,b.pdf", Kind: weburl.Page})
	blanket := apptest.Terms("")
	blanket.Blanket = true
	for _, in := range []contracts.Terms{full, blanket, licensed("free.cz", "CC BY-SA", "3.0 CZ")} {
		o.Contract(in)
	}
}

func TestAnExportComesBackWhole(t *testing.T) {
	t.Parallel()
	from := newOffice(t)
	from.everyKindOfContract()
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		into, file := apptest.New(t), exported(t, from.Env, format)
		assert.Subset(t, []string{"new"}, imported(t, into, file))
		assert.Equal(t, exported(t, from.Env, sheet.CSV), exported(t, into, sheet.CSV))
		assert.Subset(t, []string{"duplicate"}, imported(t, from.Env, file))
	}
}

func TestAnExportedContractThatWasReplacedStaysEnded(t *testing.T) {
	t.Parallel()
	from, into := apptest.New(t), apptest.New(t)
	for _, in := range []contracts.Terms{apptest.Terms("a.cz"), licensed("b.cz", "CC BY", "4.0")} {
		in.StartsOn = "2026-01-01"
		next := from.Contract(in).Successor()
		next.Sign, next.SignedOn, next.StartsOn = true, "2026-06-01", "2026-06-01"
		from.Contract(next)
	}
	file := exported(t, from, sheet.CSV)
	assert.Subset(t, []string{"duplicate"}, imported(t, from, file))
	imported(t, into, file)
	assert.Equal(t, []string{"expired", "in-force", "expired", "in-force"},
		postgres.Map(all(t, into), func(c contracts.Contract) string { return string(c.Status) }))
}

func TestAStatusThatContradictsItsDatesRejectsTheRow(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{
		"map[end:status_without_end]", "map[end:status_without_end]", "map[start:required]", "new",
	}, imported(t, apptest.New(t), `publisher,url,start,end,status
Spolek,a.cz,2020-01-01,,vypršela
Spolek,b.cz,2020-01-01,2090-01-01,replaced
Spolek,c.cz,,,not-started
Spolek,d.cz,2020-01-01,2021-01-01,expired
`))
}

func TestAContractIsImportedWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	const file = `number,publisher,url,scope,exclude,start,note
1/2024,Spolek,a.cz,domain,,2024-03-01,First
2/2024,Spolek,b.cz,,,2024-03-01,
1/2024,Spolek,shop.a.cz,,/orders,%s,Second
`
	assert.Equal(t, []string{"map[number:sibling_rejected]", "new", "map[start:date]"},
		imported(t, e, fmt.Sprintf(file, "soon")))
	assert.Equal(t,
		[]string{"new", "duplicate", "new"}, imported(t, e, fmt.Sprintf(file, "1.3.2024")))
	whole := all(t, e)[1]
	assert.Equal(t, []string{"shop.a.cz/orders/*"}, addresses(whole.Exclusions))
	assert.Equal(t, "First\n\nSecond", whole.Note)
}

func TestABadRowFarBelowItsContractRefusesTheFile(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	file := "number,publisher,url,start\n" + strings.Repeat("1/2024,Spolek,a.cz,2024-03-01\n", 2500)
	_, err := e.Import("contracts", file+"1/2024,Spolek,b.cz,soon\n", imports.Options{})
	require.ErrorContains(t, err, `row 2502: this row of "1/2024" cannot be read`)
	assert.Empty(t, all(t, e))
}

func TestACellHoldsSeveralAddresses(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	imported(t, e, "publisher\turl\nSpolek\ta.cz,b.cz/x;www.c.cz, d.cz/a,b.pdf page | e.cz domain\n")
	assert.Equal(t, []string{"a.cz/*", "b.cz/x/*", "www.c.cz/*", "d.cz/a,b.pdf", "*.e.cz/*"},
		addresses(all(t, e)[0].Scopes))
}
