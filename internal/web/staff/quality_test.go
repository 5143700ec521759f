package staff_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/views/paths"
)

// asShown gives what a browser sends of a page's text and hidden fields, if nothing is changed.
func asShown(body string) url.Values {
	form := url.Values{}
	for _, tag := range regexp.MustCompile(`<input[^>]*>`).FindAllString(body, -1) {
		name := regexp.MustCompile(` name="([^"]+)"`).FindStringSubmatch(tag)
		value := regexp.MustCompile(` value="([^"]*)"`).FindStringSubmatch(tag + ` value=""`)
		if name != nil && !strings.Contains(tag, `"checkbox"`) {
			form.Set(name[1], value[1])
		}
	}
	return form
}

func TestTheQualityDesksFormsAreTakenAsThePagesSendThem(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	r := e.Accepted(apptest.SampleSites(t)("divadlo"))
	result := e.Harvest(apptest.Definition())[0]
	at := e.StartSites(app.Exposure{})
	c, page := e.SignedIn(at, accounts.Administrator), at.Staff+paths.Result(result.ID)
	post := func(path string, form url.Values) {
		t.Helper()
		require.Equal(t, http.StatusSeeOther, c.Post(at.Staff+path, form).Status, path)
	}
	require.Contains(t, c.Get(page).Body, "Fetch what is missing")
	assert.Contains(t, c.Get(at.Staff+paths.Report(result.RunID)+"/export").Body,
		"review,review,missing-images,Missing images. 2 of 4.")
	assert.Contains(t, c.Get(at.Staff+"/results/trends/export").Body, ",0,1,0,")
	assert.Contains(t, c.Get(page+"/log?q=zkouska").Body, "Lines shown: 1 of 1")

	for _, path := range []string{"/settings/quality", paths.Quality(r.ID)} {
		form := asShown(c.Get(at.Staff + path).Body)
		form.Set("thresholds[missing_percent]", "80")
		post(path, form)
		assert.Equal(t, "80", asShown(c.Get(at.Staff+path).Body).Get("thresholds[missing_percent]"))
	}
	assert.Contains(t, c.Get(page).Body, "The automatic checks found nothing.")

	nobody := regexp.MustCompile(`name="to"[^>]*><option value="([^"]*)"`).
		FindStringSubmatch(c.Get(at.Staff + "/results").Body)[1]
	ticked := url.Values{"ids": {fmt.Sprint(result.ID)}, "to": {nobody}}
	post("/results/bulk", ticked)
	ticked.Set("approve", "true")
	post("/results/bulk", ticked)
	assert.Contains(t, c.Get(at.Staff+"/results").Body, "Nothing to check")

	post(paths.NewProblem(r.ID), url.Values{
		"problem_kind": {"media"}, "problem_state": {"open"}, "note": {"<b>No</b>"}, "owner": {nobody},
	})
	assert.Contains(t, c.Get(at.Staff+paths.Resource(r.ID)).Body, "&lt;b&gt;No")
}
