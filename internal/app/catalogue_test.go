package app_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestFromASuggestionToAReadersCitation(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Accepted("a.cz", "Včelaři")
	e.Contract(apptest.Terms("a.cz"))
	e.Archived(warctest.Page("http://a.cz/", `<meta charset="utf-8"><title>Vítejte</title>
		<meta name="description" content="Vše o včelách"><meta name="keywords" content="med">`))
	w := walkAs(t, e, accounts.Cataloguer)
	w.Open(w.at.Staff + "/resources/1/record")
	w.Type("subjects", "zemedel")
	w.AwaitText("Agriculture")
	w.Keys("Enter")
	w.Press("Dismiss")
	assert.NotContains(t, w.Text(), "Vítejte")
	w.Press("Accept")
	w.Click(`[name="state"][value="published"]`)
	w.Press("Save record")
	assert.Contains(t, w.Text(), "The record is published")
	assert.Contains(t, w.Text(), "Lacks: date, language")
	w.Open(w.at.Staff + "/resources/1/record")
	w.Type("subjects", "hudba")
	w.AwaitText("Music")
	w.Keys("Enter")
	w.Press("Save record")
	w.Open(w.at.Staff + "/records/1/versions/1")
	w.Press("Restore this version")
	assert.Contains(t, w.Text(), "Version 3")

	reader := browsertest.New(t, "cs")
	reader.Open(w.at.Portal)
	reader.Press("Obory")
	assert.Contains(t, reader.Text(), "Zemědělství")
	reader.Open(browsertest.Evaluate[string](reader, `document.querySelector(".register a").href`))
	reader.Press("Včelaři")
	for _, text := range []string{
		"Vše o včelách", "med", "kdokoli", "Včelaři [online]. Publisher. http://a.cz/.",
	} {
		assert.Contains(t, reader.Text(), text)
	}
	assert.Equal(t, http.StatusOK, reader.Press("Otevřít nejnovější kopii"))
	assert.Empty(t, w.Troubles())
}
