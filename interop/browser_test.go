//go:build interop

package interop

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestTheBrowserCapturesWhatHTTPMissesAndItReplaysHereAndInPywb(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, apptest.WithChromium(t))
	sample, club := apptest.SampleSites(t), apptest.NewClub(t)
	gallery, news, weekly := sample("galerie"), sample("zpravy"), sample("tydenik")
	for _, site := range []string{gallery, news, weekly, club.URL} {
		e.Accepted(site)
	}
	hidden := []string{gallery + "dilo/3", news + "obrazek/4", weekly + "uvodnik", club.URL + "zapis"}
	held := func(address string) bool {
		_, err := e.Archive.Closest(t.Context(), weburl.MustParse(address), time.Time{})
		return err == nil
	}
	e.Harvest(apptest.Definition())
	assert.Equal(t, []bool{false, false, false, false}, postgres.Map(hidden, held))

	profile := e.Profile(club)
	remote, err := e.Browsing.SignIn(t.Context(), e.Admin, profile)
	require.NoError(t, err)
	defer remote.Close()
	club.SignIn(t, remote)
	require.NoError(t, e.Browsing.Keep(t.Context(), e.Admin, remote))
	for _, result := range e.Harvest(e.Preset(crawl.Browser, profile.ID)) {
		latest, err := e.Archive.Closest(t.Context(), result.Seed, time.Time{})
		require.NoError(t, err)
		assert.Equal(t, latest.At.Unix(), result.CapturedAt.Unix(), "a result leads to the wall")
	}
	assert.Equal(t, []bool{true, true, true, true}, postgres.Map(hidden, held))

	files := storedFiles(t, e, "*.warc.gz")
	tool(t, "", "jwarc", append([]string{"validate"}, files...)...)
	stamp := time.Now().UTC().Add(time.Hour).Format("20060102150405")
	room := app.Exposure{ReadingRoom: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
	b := browsertest.New(t, "cs")
	for _, archive := range []string{
		e.StartSites(room).Replay + "/web/" + stamp + "if_/", startPywb(t, files) + stamp + "/",
	} {
		// pywb puts a page into a frame.
		const page = `(document.querySelector("#replay_iframe")?.contentDocument ?? document)`
		shows := func(text string, pictures int) {
			b.Await(fmt.Sprintf(`(d => { d.defaultView?.scrollTo(0, 1e6);
				return d.body?.innerText.includes(%q) &&
				[...d.images].filter(i => i.naturalWidth).length >= %d })(%s)`, text, pictures, page))
		}
		open := func(address string) { b.Open(archive + address) }
		open(gallery)
		shows("Obraz číslo 3", 3)
		open(gallery + "dilo/3")
		shows("Krajina 3", 1)
		open(news)
		shows("Zpráva číslo 4", 4)
		open(weekly)
		shows("Most přes Olšavku", 0)
		open(club.URL + "zapis")
		shows("opravu schodiště", 0)
	}
}
