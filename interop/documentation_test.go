//go:build interop

// site is one of Debian's manuals, served on loopback.
package interop

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

type site struct {
	folder string
	// looks are pages that must load in Chromium with all that they embed.
	looks []string
	// search is a word for the site's own search, if it has one.
	search string
	url    string
}

func TestDebiansManualsGoAlongThePathAndReplayHereAndInPywb(t *testing.T) {
	t.Parallel()
	for name, s := range map[string]site{
		"python": {
			folder: "/usr/share/doc/python3.11/html",
			looks:  []string{"", "library/pathlib.html", "howto/logging.html"},
			// The word is not in the changelog, which Debian leaves out.
			search: "fibonacci",
		},
		"installation guide": {
			folder: "/usr/share/doc/installation-guide-amd64",
			looks:  []string{"en/index.html", "cs/ch03s01.html", "ja/ch06s03.html"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.DirExists(t, s.folder)
			s.url = apptest.Website(t, asFiles(s.folder))
			e := apptest.New(t)
			r := e.Accepted(s.url)
			e.Contract(apptest.Terms(s.url))
			e.Catalogue(r, dublincore.Published)
			result := e.Harvest(apptest.Definition())[0]
			require.Equal(t, crawl.Finished, result.Stop)
			assertPasses(t, e, result)

			pages := s.pagesOfWget(t)
			stamp := result.CapturedAt.UTC().Format("20060102150405")
			ours := e.StartSites(app.Exposure{}).Replay + "/web/" + stamp
			s.assertReplayed(t, ours, pages)
			s.assertLooks(t, ours)

			first := storedFiles(t, e, "*.warc.gz")
			assertSound(t, first, result.Documents)
			again := s.harvestUnchanged(t, e, name == "python")
			s.assertReplayed(t, strings.Replace(ours, stamp, again, 1), pages)

			files := storedFiles(t, e, "*.warc.gz")
			tool(t, "", "jwarc", append([]string{"validate"}, files...)...)
			pywb := startPywb(t, files)
			s.assertReplayed(t, pywb+stamp, pages)
			s.assertReplayed(t, pywb+again, pages)
			t.Logf(
				"%d documents; %d of wget's HTML pages replay byte for byte", result.Documents, len(pages),
			)
		})
	}
}

func assertPasses(t *testing.T, e *apptest.Env, result harvests.Result) {
	item, err := e.Quality.Item(t.Context(), result.ID)
	require.NoError(t, err)
	assert.Equal(t, findings.Pass, item.Verdict, "%v", item.Findings)
}

func storedFiles(t *testing.T, e *apptest.Env, pattern string) []string {
	files, err := filepath.Glob(filepath.Join(e.Config.Store, pattern))
	require.NoError(t, err)
	return files
}

// harvestUnchanged gives the time at which the second harvest of a site ended.
func (s site) harvestUnchanged(t *testing.T, e *apptest.Env, conditional bool) (stamp string) {
	preset, err := e.Harvests.Preset(t.Context(), 1)
	require.NoError(t, err)
	details := preset.Details()
	details.Conditional = conditional
	_, err = e.Harvests.SavePreset(t.Context(), e.Admin, preset, details)
	require.NoError(t, err)
	result := e.Harvest(apptest.Definition())[0]
	assertPasses(t, e, result)
	run := e.AwaitRun(result.RunID, harvests.Run.Over)
	assert.Less(t, run.Bytes-run.Saved, run.Bytes/10)
	t.Logf(
		"the second run left out %d of %d payload bytes, in %d revisits", run.Saved, run.Bytes,
		run.Revisits,
	)

	exported := filepath.Join(t.TempDir(), "run.wacz")
	file, err := os.Create(exported)
	require.NoError(t, err)
	_, err = e.Exports.Write(t.Context(), e.Admin, file, run.Object(), exports.WACZ)
	require.NoError(t, errors.Join(err, file.Close()))
	assert.Contains(t, tool(t, "", "wacz", "validate", "-f", exported), "Validation succeeded")
	tool(t, "", "jwarc", append([]string{"validate"}, unpackWACZ(t, exported)...)...)
	return time.Now().UTC().Format("20060102150405")
}

// asFiles serves index.html under its own name too, as most servers do.
func asFiles(folder string) http.Handler {
	files := http.FileServer(http.Dir(folder))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/index.html") {
			r.URL.Path = strings.TrimSuffix(r.URL.Path, "index.html")
		}
		files.ServeHTTP(w, r)
	})
}

var fetchedByWget = regexp.MustCompile(`URL: ?(\S+) .*-> "([^"]+\.html)"`)

// pagesOfWget maps the address of each HTML page that wget finds to its bytes.
func (s site) pagesOfWget(t *testing.T) map[string]string {
	t.Helper()
	dir := t.TempDir()
	command := exec.CommandContext(t.Context(), "wget", "-r", "-l", "inf", "-nv", "--no-proxy", s.url)
	command.Dir, command.Env = dir, append(os.Environ(), "LC_ALL=C")
	log, _ := command.CombinedOutput() // A broken link makes wget exit with 8.
	pages := map[string]string{}
	for _, match := range fetchedByWget.FindAllStringSubmatch(string(log), -1) {
		content, err := os.ReadFile(filepath.Join(dir, match[2]))
		require.NoError(t, err)
		pages[match[1]] = string(content)
	}
	require.Greater(t, len(pages), 500, "wget said: %.500s", log)
	return pages
}

func (s site) assertReplayed(t *testing.T, archive string, pages map[string]string) {
	t.Helper()
	var readers errgroup.Group
	readers.SetLimit(16)
	client := apptest.NewClient(t)
	for address, served := range pages {
		readers.Go(func() error {
			if reply := client.Get(archive + "id_/" + address); reply.Body != served {
				return fmt.Errorf("%sid_/%s differs, with status %d", archive, address, reply.Status)
			}
			return nil
		})
	}
	require.NoError(t, readers.Wait())
}

// The same boxes in the same places mean that styles, images and fonts loaded.
const layout = `[...document.querySelectorAll("h1, h2, p, pre, img")].map(e => {
	const box = e.getBoundingClientRect(), style = getComputedStyle(e);
	return [e.tagName, box.x, box.y, box.width, box.height, style.color, style.font].join();
})`

func (s site) assertLooks(t *testing.T, archive string) {
	t.Helper()
	browser := browsertest.New(t, "en")
	for _, page := range s.looks {
		require.Equal(t, http.StatusOK, browser.Open(s.url+page))
		live := browsertest.Evaluate[[]string](browser, layout)
		require.NotEmpty(t, live)
		browser.Troubles()

		require.Equal(t, http.StatusOK, browser.Open(archive+"/"+s.url+page))
		// The bar moves the page down, so it is hidden.
		require.Equal(t, http.StatusOK, browser.Open(archive+"if_/"+s.url+page))
		assert.Equal(t, live, browsertest.Evaluate[[]string](browser, layout), page)
		for _, trouble := range browser.Troubles() {
			assert.Contains(t, trouble, "favicon.ico", page)
		}
	}
	if s.search != "" {
		assertSearchWorks(t, browser, archive+"/"+s.url, s.search)
	}
}

func assertSearchWorks(t *testing.T, browser *browsertest.Browser, home, word string) {
	t.Helper()
	before := len(browser.Requests())
	browser.Open(home)
	browsertest.Evaluate[bool](browser, `!![...document.querySelectorAll("[name=q]")].find(
		box => box.checkVisibility() && !box.focus())`)
	browser.Strike(word)
	require.Equal(t, http.StatusOK, browser.StrikeToLeave("\r"))
	browser.AwaitText("Search finished, found")
	browser.Await(`!document.querySelector("ul.search > li:not(:has(.context))")`)
	require.Equal(t, http.StatusOK, browser.Press("Programming FAQ"))
	assert.Contains(t, browser.Text(), "Fibonacci")
	assert.Empty(t, browser.Troubles())
	origin, _, _ := strings.Cut(home, "/web/")
	for _, address := range browser.Requests()[before:] {
		assert.Regexp(t, "^(data:|"+origin+"/)", address)
	}
}

func assertSound(t *testing.T, files []string, documents int64) {
	t.Helper()
	report := tool(t, "", "warcio", append([]string{"check", "--verbose"}, files...)...)
	assert.NotContains(t, report, "fail")
	assert.Greater(t, int64(strings.Count(report, "digest pass")), 2*documents)
}

// startPywb gives the address of a collection of the files.
func startPywb(t *testing.T, files []string) string {
	t.Helper()
	dir := t.TempDir()
	tool(t, dir, "wb-manager", "init", "ours")
	tool(t, dir, "wb-manager", append([]string{"add", "ours"}, files...)...)
	port := freePort(t)
	daemon(
		t,
		exec.CommandContext(context.Background(), "wayback", "-d", dir, "-b", "127.0.0.1", "-p", port),
	)
	awaitPort(t, port)
	return "http://127.0.0.1:" + port + "/ours/"
}
