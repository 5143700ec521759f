package whole_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

const homePage = `<html lang="cs-CZ"><title>Vítejte | Spolek</title>
<meta name="DC.Creator" content="Výbor spolku"><meta name="DCTERMS.issued" content="2004">
<meta name="DC.date" content="last spring"><meta name="keywords" content="včely, med">
<meta property="og:description" content="Vše o včelách">
<script type="application/ld+json">{"@graph": [
	{"@type": "WebSite", "name": "Spolek včelařů", "issn": "0317-8471"},
	{"@type": "Article", "name": "One article"}]}</script>`

func (f fixture) suggested(of audit.Object) []string {
	f.t.Helper()
	r := f.Record(of)
	list, err := f.Records.Suggestions(f.t.Context(), r, r.Edit())
	require.NoError(f.t, err)
	return postgres.Map(list, func(s dublincore.Suggestion) string { return s.Text })
}

func TestANewRecordStartsFromTheResourceAndItsArchivedHomePage(t *testing.T) {
	f := setup(t)
	r := f.Edit(f.Accepted("a.cz"), func(in *resources.Details) {
		in.Keywords, in.Note = "spolky", "Private"
	})
	f.Contract(apptest.Terms("a.cz"))
	packed := warctest.HTTP(
		"HTTP/1.1 200 OK", warctest.Gzip(homePage), "Content-Encoding: gzip", "Content-Type: text/html",
	)
	f.Archived(
		warctest.Record(
			"response", "http://a.cz/", warctest.HTTP("HTTP/1.1 302 Found", "", "Location: /cs/"),
		),
		warctest.Record("response", "http://a.cz/cs/", packed),
	)
	said := map[metadata.Element][]string{}
	for _, s := range f.Describe(r.Object(), draft).Statements {
		said[s.Element] = append(said[s.Element], s.Text)
	}
	assert.Equal(t, map[metadata.Element][]string{
		"title": {"Spolek včelařů"}, "description": {"Vše o včelách"}, "subject": {"spolky"},
		"creator": {"Výbor spolku"}, "publisher": {"Publisher"}, "issued": {"2004"},
		"language": {"cs"}, "type": {"Text"}, "format": {"text/html"}, "issn": {"0317-8471"},
	}, said)
	assert.Equal(t, []string{"Vítejte | Spolek", "včely", "med"}, f.suggested(r.Object()))
}

func TestALaterHarvestOnlySuggestsAndWhatWasDismissedStaysAway(t *testing.T) {
	f := setup(t)
	of := f.Accepted("a.cz", "Our own title").Object()
	f.Archived(warctest.Page("http://a.cz/", homePage))
	honey := dublincore.Suggestion{Statement: metadata.Statement{
		Element: metadata.Subject, Text: "med",
	}}
	saved := f.Describe(of, published, apptest.Saying(
		metadata.Subject, "Včely",
	), func(in *dublincore.Edit) {
		in.Dismissed = []string{honey.Digest()}
		in.Statements = slices.DeleteFunc(in.Statements, func(s metadata.Statement) bool {
			return s.Element == metadata.Creator
		})
	})

	later := homePage + `<meta name="description" content="Nový web">`
	f.Archived(warctest.Page("http://a.cz/", later, "WARC-Date: 2026-01-01T00:00:00Z"))
	assert.Equal(t, saved, f.Record(of))
	assert.Equal(t, []string{"Spolek včelařů", "Vítejte | Spolek", "Nový web"}, f.suggested(of))

	f.TakeDown(access.Order{URL: "a.cz"})
	assert.Empty(t, f.suggested(of), "a blocked capture says nothing")
}

func TestACollectionsRecordStartsInBothLanguages(t *testing.T) {
	f := setup(t)
	id, err := f.Resources.SaveCollection(t.Context(), f.Admin, 0, resources.CollectionDetails{
		TitleCS: "Povodně", TitleEN: "Floods", From: "2024-09-13",
	})
	require.NoError(t, err)
	r := f.Describe(resources.Collection{ID: id}.Object(), published)
	assert.Equal(t, []string{"Povodně", "Floods", "2024-09-13/", "Collection"}, texts(r.Statements))
	assert.Equal(t, "Floods", r.Title("en").Text)
}
