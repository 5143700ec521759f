package demo_test

import (
	"html"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/demo"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/texts"
)

const portal = "http://portal.localhost"

func TestEveryDeskHoldsWorkInEveryState(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.NewDemo(t), t.Context()
	require.NoError(t, e.Sample.Fill(ctx, e.Desks, e.Config.Clock, portal, io.Discard), "again")
	counts, err := e.Resources.Counts(ctx)
	require.NoError(t, err)
	assert.ElementsMatch(t, resources.Selections(), slices.Collect(maps.Keys(counts)))
	for _, status := range contracts.Statuses() {
		page, err := e.Contracts.List(ctx, contracts.Filter{Status: status}, 0)
		require.NoError(t, err)
		assert.NotZero(t, page.Total, status)
	}
	for _, state := range []dublincore.State{dublincore.Draft, dublincore.Published} {
		page, err := e.Records.List(ctx, dublincore.Filter{State: state}, 0)
		require.NoError(t, err)
		assert.NotZero(t, page.Total, state)
	}
	for _, verdict := range append(findings.Verdicts(), findings.Unchecked) {
		page, err := e.Quality.List(ctx, e.Admin, qa.Filter{Verdict: verdict}, 0)
		require.NoError(t, err)
		assert.NotZero(t, page.Total, verdict)
	}
	tabs, err := e.Quality.Counts(ctx, e.Admin, qa.Filter{RunID: 1})
	require.NoError(t, err)
	assert.Equal(t, map[string]int64{"": 6, "pass": 4, "review": 1, "fail": 1}, tabs)
	all, err := e.Resources.List(ctx, resources.Filter{}, 0)
	require.NoError(t, err)
	for _, r := range all.Items {
		assert.True(t, strings.HasSuffix(r.Seed.URL.Hostname(), ".localhost"), r.Seed.URL)
	}
}

var link = regexp.MustCompile(`href="(/[^"#]*)`)

// A visitor follows every link of the staff site and the portal.
func TestEveryPageOfTheSampleShowsInBothLanguages(t *testing.T) {
	t.Parallel()
	e := apptest.NewDemo(t)
	at := e.At
	const markup = `<script>"&'`
	e.Catalogue(e.Accepted("markup.localhost/"+markup, markup), dublincore.Published)
	for _, language := range []string{texts.English, texts.Czech} {
		client := e.SignedIn(at, accounts.Administrator)
		client.Header.Set("Accept-Language", language)
		pages := []string{at.Staff + "/", at.Staff + "/search?q=a", at.Portal + "/"}
		for i := 0; i < len(pages); i++ {
			reply := client.Get(pages[i])
			require.Equal(t, http.StatusOK, reply.Status, pages[i])
			assert.Contains(t, reply.Body, `<html lang="`+language+`"`, pages[i])
			for _, fault := range []string{texts.Missing, "%!", "<script>"} {
				assert.NotContains(t, reply.Body, fault, pages[i])
			}
			pages = appendLinks(pages, pages[i], reply.Body)
		}
		assert.Greater(t, len(pages), 150)
	}
}

var notAPage = regexp.MustCompile(
	`^/(_wa|preview|oai)|/files/|\.(txt|json)$|format=|^/resources/queue(\?|$)|/pdf|/acl/file` +
		`|^/record\?|^/results/\d+(/next|\?)|^/results\?.*&.*&`,
)

func appendLinks(pages []string, from, body string) []string {
	for _, match := range link.FindAllStringSubmatch(body, -1) {
		page := weburl.MustParse(from).Origin() + html.UnescapeString(match[1])
		if !notAPage.MatchString(match[1]) && !slices.Contains(pages, page) {
			pages = append(pages, page)
		}
	}
	return pages
}

func TestARealArchiveIsNeverFilledWithSamples(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	_, err := demo.Open(t.Context(), e.Config.DataDir)
	assert.ErrorContains(t, err, "holds a real archive")

	e.Nominated("real.cz")
	sample, err := demo.Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	defer sample.Sites.Close()
	assert.ErrorContains(
		t, sample.Fill(t.Context(), e.Desks, e.Config.Clock, portal, io.Discard), "not empty",
	)
}
