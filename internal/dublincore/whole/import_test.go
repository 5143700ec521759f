package whole_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
)

// importing gives each row's outcome, or for a rejected one its causes.
func (f fixture) importing(kind, file string, o imports.Options) []string {
	f.t.Helper()
	rows, err := f.Import(kind, file, o)
	require.NoError(f.t, err)
	return postgres.Map(rows, func(row imports.Row) string {
		if row.Outcome == imports.Rejected {
			return fmt.Sprint(apptest.Problems(f.t, row.Problems))
		}
		return string(row.Outcome)
	})
}

const table = `Adresa;Název;title (en);Klíčová slova;Konspekt;Jazyk;Vydáno;ISSN;Popis
www.a.cz;Áčko;Site A;"obce; spolky@cs";"Hudba; conspectus:8";"čeština; ger";` +
	`1. 3. 2004;0317-8471;"Jeden; a týž || Zwei@de"
b.cz;;;;;;;;
unknown.cz;X;;;;;;;
c.cz;X;;;Nothing of the kind;;;;
c.cz;X;;;;;;0317-8472;
`

func TestASpreadsheetDescribesResources(t *testing.T) {
	f := setup(t)
	a, b := f.Accepted("a.cz").Object(), f.Nominated("b.cz", "Béčko").Object()
	f.Accepted("c.cz")
	rejected := []string{
		"map[url:no_such_resource]", "map[headings:unknown_subject]", "map[issn:issn_check]",
	}
	assert.Equal(t,
		append([]string{"new", "new"}, rejected...),
		f.importing("records", table, imports.Options{DryRun: true}))
	assert.Zero(t, f.Record(a).ID)
	assert.Equal(t,
		append([]string{"new", "new"}, rejected...),
		f.importing("records", table, imports.Options{Accept: true}))
	assert.Equal(t,
		append([]string{"duplicate", "duplicate"}, rejected...),
		f.importing("records", table, imports.Options{Accept: true}))

	r := f.Record(a)
	assert.Equal(t, metadata.Statements{
		{Element: "title", Text: "Áčko"},
		{Element: "title", Text: "Site A", Lang: "en"},
		{Element: "description", Text: "Jeden; a týž"},
		{Element: "description", Text: "Zwei", Lang: "de"},
		{Element: "subject", Text: "obce"},
		{Element: "subject", Text: "spolky", Lang: "cs"},
		{Element: "issued", Text: "2004-03-01"},
		{Element: "language", Text: "cs"},
		{Element: "language", Text: "de"},
		{Element: "issn", Text: "0317-8471"},
	}, r.Statements)
	assert.Equal(t, []string{"conspectus:9", "conspectus:8"}, keys(r))
	assert.Equal(t, []dublincore.State{published, draft}, []dublincore.State{
		r.State, f.Record(b).State,
	})
	assert.Equal(t, "Béčko", f.Record(b).Title("").Text)
}

func TestAnImportFillsGapsAndOverwritesNothing(t *testing.T) {
	f := setup(t)
	r := f.site("a.cz", published)
	rows, err := f.Import("records", "url,title,sysno\na.cz,Another title,000123", imports.Options{})
	require.NoError(t, err)
	assert.Equal(t, "kept_own", rows[0].Warnings["title"].Code)
	assert.Equal(t,
		append(r.Statements, metadata.Statement{Element: metadata.CatalogueNumber, Text: "000123"}),
		f.Record(r.Of).Statements)
}

func TestAnExportOfDublinCoreComesBackWithoutItsComputedValues(t *testing.T) {
	from := setup(t)
	const awkward = `a || b; c \ <d>@en`
	r := from.site("a.cz", published, apptest.Under("9"), apptest.Saying(metadata.Abstract, awkward),
		apptest.Saying(metadata.Periodicity, "daily"), apptest.Saying(metadata.ISSN, "0317-8471"))
	from.captured("http://a.cz/", "2020-05-01")
	file := from.exported(metadata.DC)
	from.Contract(apptest.Terms("a.cz"))
	from.captured("http://a.cz/", "2021-05-01")
	assert.Equal(t, []string{"duplicate"}, from.importing("records", file, imports.Options{}))
	assert.Equal(t, r, from.Record(r.Of))

	into := fixture{apptest.New(t), t}
	of := into.Accepted("a.cz").Object()
	assert.Equal(t, []string{"new"}, into.importing("records", "\ufeff"+file, imports.Options{}))
	got := into.Record(of)
	assert.Contains(t, texts(got.Values(metadata.Description)), awkward)
	assert.Equal(t, []string{"0317-8471"}, texts(got.Values(metadata.ISSN)))
	assert.Empty(t, slices.Concat(got.Values(metadata.Rights), got.Values(metadata.Identifier)))
}

func TestHostileXMLAddsNothing(t *testing.T) {
	f := setup(t)
	of := f.Accepted("a.cz").Object()
	const record = `<r xmlns:dc="http://purl.org/dc/elements/1.1/">` +
		`<dc:identifier>http://a.cz/</dc:identifier></r>`
	for file, cause := range map[string]sheet.Cause{
		`<!DOCTYPE a [<!ENTITY e "x">]><a>` + record + `</a>`: sheet.CauseXMLEntities,
		"<a>" + record + strings.Repeat("<b>", 100):           sheet.CauseXMLTooDeep,
		"<a>" + strings.Repeat(record, 5000) + "</b>":         sheet.CauseXMLMalformed,
		"<html></html>": sheet.CauseXMLNoRecords,
	} {
		_, err := f.Import("records", file, imports.Options{})
		refusal, ok := errors.AsType[*sheet.Error](err)
		require.True(t, ok, err)
		assert.Equal(t, cause, refusal.Cause)
	}
	assert.Zero(t, f.Record(of).ID)
}

func TestAVocabularyIsImportedAndBroughtUpToDate(t *testing.T) {
	f := setup(t)
	const list = "kód;nadřazený;název\nph2;ph1;včely\nph1;;hmyz\nph1;;brouci\nph3;ph3;kruh\n"
	assert.Contains(t, f.importing("subjects", list, imports.Options{})[0], "scheme_unnamed")
	assert.Equal(t, []string{"new", "new", "map[code:code_twice]", "map[parent:own_parent]"},
		f.importing("subjects", list, imports.Options{Scheme: "czenas"}))
	r := f.site("a.cz", published, apptest.Under("Včely"))

	renamed := "scheme,code,parent,label_cs\nczenas,ph2,ph1,včela medonosná\nczenas,ph1,,hmyz\n"
	assert.Equal(t, []string{r.Name()}, f.changedBy(func() {
		assert.Equal(t,
			[]string{"new", "duplicate"}, f.importing("subjects", renamed, imports.Options{}))
	}))
	assert.Contains(t, f.exported(metadata.MARCXML), "včela medonosná")
	page, err := f.Records.Subjects(t.Context(), "", "MEDONOSNA", 0)
	require.NoError(t, err)
	require.Len(t, page.Items, 1)
	assert.Equal(t, "hmyz", page.Items[0].Above[0].LabelCS)
	shipped, err := f.Records.Subjects(t.Context(), metadata.Conspectus, "lekarstvi", 0)
	require.NoError(t, err)
	assert.Len(t, shipped.Items, 1)
}

func TestAStrayControlCharacterOrACircleCostsOneRow(t *testing.T) {
	f := setup(t)
	f.Accepted("a.cz")
	f.Accepted("b.cz")
	assert.Equal(t,
		[]string{"map[title:unprintable]", "new", "map[url:of_collection]"},
		f.importing("records",
			"url,title\na.cz,b\x01c\nb.cz,B\nportal.cz/collections/1,C", imports.Options{}))
	own := imports.Options{Scheme: "own"}
	assert.Equal(t,
		[]string{"new", "new", "map[parent:own_parent]"},
		f.importing("subjects", "code,parent,label_cs\na,b,A\nb,c,B\nc,a,C", own))
	assert.Equal(t,
		[]string{"map[parent:own_parent]"}, f.importing("subjects", "code,parent,label_cs\nc,a,C", own))
}
