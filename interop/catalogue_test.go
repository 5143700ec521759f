//go:build interop

package interop

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

const harvested = 10_000

func dataPath(name string) string { return filepath.Join(os.Getenv("WAADMIN_INTEROP_DATA"), name) }

func mustImport(t *testing.T, e *apptest.Env, kind, file string) imports.Report {
	t.Helper()
	report, err := e.Imports.Run(
		t.Context(), e.Admin, kind, strings.NewReader(file), imports.Options{Accept: true}, nil,
	)
	require.NoError(t, err)
	require.Zero(t, report.Rejected)
	return report
}

// catalogued publishes so many records under the subcategories of Conspectus.
func catalogued(t *testing.T, records int) *apptest.Env {
	t.Helper()
	e := apptest.New(t)
	conspectus, err := os.ReadFile(dataPath("conspectus.csv"))
	require.NoError(t, err, "name the folder of sample files in DATA")
	assert.Equal(t,
		imports.Report{Created: 593, Duplicates: 26}, mustImport(t, e, "subjects", string(conspectus)))
	subjects, err := csv.NewReader(bytes.NewReader(conspectus)).ReadAll()
	require.NoError(t, err)
	var list strings.Builder
	list.WriteString("url\ttitle\theadings\tlanguage\n")
	for i := range records {
		fmt.Fprintf(
			&list, "s%d.example\tŽlutý web %d\t%s\tcs\n", i, i, subjects[1+i%(len(subjects)-1)][0],
		)
	}
	mustImport(t, e, "resources", list.String())
	require.Equal(t, records, mustImport(t, e, "records", list.String()).Created)
	return e
}

// addAwkward adds a licensed site in a collection, with markup and long values in every element.
func addAwkward(t *testing.T, e *apptest.Env) {
	t.Helper()
	const address = "http://awkward.example/a[1]|%zz?x=<&>"
	terms := apptest.Terms("awkward.example")
	terms.Licence = contracts.Licence{
		Type: "CC BY", Version: "4.0", URL: "https://awkward.example/licence",
	}
	e.Contract(terms)
	e.Archived(warctest.Page(weburl.MustParse(address).String(), "A page"))
	codes := map[metadata.Element]string{
		"issued": "2004/", "date": "2020-01-01T10:00Z", "accrualPeriodicity": "daily",
		"language": "rom",
		"type":     "Sound", "issn": "0317-8471",
	}
	e.Describe(e.Accepted(address).Object(), dublincore.Published, func(in *dublincore.Edit) {
		for _, element := range metadata.Elements() {
			for i := range 9 {
				text := fmt.Sprint("<b>]]>&\uffff", i, strings.Repeat("ř", 480))
				if dublincore.Long(element) {
					text = strings.Repeat(text+"\n", 10)
				}
				in.Add(metadata.Statement{Element: element, Text: cmp.Or(codes[element], text), Lang: "cs"})
			}
		}
	})
	e.Describe(
		resources.Collection{ID: e.Collection("Volby", 0, address)}.Object(), dublincore.Published,
	)
}

func saved(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func validate(t *testing.T, content string) {
	t.Helper()
	tool(
		t, "", "xmllint", "--nonet", "--noout", "--schema", dataPath("schemas/all.xsd"),
		saved(t, content),
	)
}

func TestExportsAreValidAndPymarcReadsBothForms(t *testing.T) {
	t.Parallel()
	e := catalogued(t, 700)
	addAwkward(t, e)
	at := e.StartSites(app.Exposure{})
	staff, files := e.SignedIn(at, accounts.Viewer), map[metadata.Syntax]string{}
	for _, syntax := range metadata.Syntaxes() {
		files[syntax] = staff.Get(at.Staff + "/records/export?format=" + string(syntax)).Body
		if syntax != metadata.ISO2709 {
			validate(t, files[syntax])
			validate(t, staff.Get(at.Portal+"/resources/701/record?format="+string(syntax)).Body)
		}
	}
	read := tool(
		t, "", "python", "testdata/read_marc.py", saved(t, files[metadata.MARCXML]),
		saved(t, files[metadata.ISO2709]),
	)
	assert.JSONEq(t, `{"xml": 702, "iso": 702, "alike": 701, "last_title": "Žlutý web 99",
		"tags": "001 005 006 007 008 040 041 072 245 264 300 336 337 338 506 655 856"}`, read)
}

func TestEveryReplyOfOAIIsValid(t *testing.T) {
	t.Parallel()
	e := catalogued(t, 250)
	addAwkward(t, e)
	require.NoError(t, e.Records.Restamp(t.Context()))
	e.TakeDown(access.Order{URL: "s0.example"})
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	const id = "&identifier=oai:waadmin.localhost:"
	replies := map[string]string{
		"verb=Identify": "<Identify>", "verb=ListSets": "<setSpec>", "verb=ListMetadataFormats": "mods",
		"verb=ListIdentifiers&metadataPrefix=mods": "<resumptionToken",
		"verb=Nothing": "badVerb", "verb=ListRecords&from=x": "badArgument",
		"verb=ListRecords&resumptionToken=x":                        "badResumptionToken",
		"verb=ListRecords&metadataPrefix=x":                         "cannotDisseminateFormat",
		"verb=ListRecords&metadataPrefix=mods&until=2001-01-01":     "noRecordsMatch",
		"verb=GetRecord&metadataPrefix=mods" + id + "resource/9999": "idDoesNotExist",
		"verb=ListMetadataFormats" + id + "resource/1":              "noMetadataFormats",
	}
	for _, prefix := range []string{"oai_dc", "marcxml", "mods"} {
		replies["verb=ListRecords&metadataPrefix="+prefix] = `status="deleted"`
		replies["verb=ListRecords&set=collection&metadataPrefix="+prefix] = "awkward.example"
		replies["verb=GetRecord&metadataPrefix="+prefix+id+"resource/251"] = "licenses/by/4.0/"
	}
	for query, want := range replies {
		body := client.Get(at.Portal + "/oai?" + query).Body
		assert.Contains(t, body, want, query)
		validate(t, body)
	}
}

func TestSickleHarvestsEverythingAndThenWhatChanged(t *testing.T) {
	t.Parallel()
	e := catalogued(t, harvested)
	at := e.StartSites(app.Exposure{})
	harvest := func(arguments ...string) (got struct{ Kept, Deleted []string }) {
		out := tool(
			t, "", "python", append([]string{"testdata/harvest.py", at.Portal + "/oai"}, arguments...)...,
		)
		require.NoError(t, json.Unmarshal([]byte(out), &got), out)
		return got
	}
	all := harvest("GET", "oai_dc").Kept
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(all))), harvested)
	assert.Len(t, all, harvested)

	e.Clock.Advance(time.Hour)
	object := func(id int64) audit.Object { return resources.Resource{ID: id}.Object() }
	e.Describe(object(11), dublincore.Published, apptest.Saying(metadata.Subject, "edited"))
	e.Contract(apptest.Terms("s4999.example"))
	e.Describe(object(12), dublincore.Withdrawn)
	e.TakeDown(access.Order{URL: "s9999.example"})
	changed := harvest("POST", "marcxml", e.Clock.Now().UTC().Format(time.RFC3339))
	assert.Equal(t, []string{"resource/11", "resource/5000"}, changed.Kept)
	assert.Equal(t, []string{"resource/12", "resource/10000"}, changed.Deleted)
}
