package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
)

func runCrawl(t *testing.T, out string, args ...string) (string, error) {
	t.Helper()
	var stdout, stderr strings.Builder
	args = append([]string{"crawl", "--out", out, "--reach", "127.0.0.0/8", "--delay", "0"}, args...)
	err := run(t.Context(), args, console{out: &stdout, err: &stderr})
	assert.Empty(t, stderr.String())
	return stdout.String(), err
}

func crawlableSite(t *testing.T) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<html><a href=/a>")
	}))
	t.Cleanup(server.Close)
	return server
}

func TestCrawlPrintsALineForEachSeedDeadOrAlive(t *testing.T) {
	t.Parallel()
	alive, dead := crawlableSite(t), crawlableSite(t)
	dead.Close()
	out, err := runCrawl(t, t.TempDir(), alive.URL, dead.URL)
	require.NoError(t, err)
	assert.Equal(t, alive.URL+"/: 2 documents, 0.0 kB, 0 failed, finished\n"+
		dead.URL+"/: 0 documents, 0.0 kB, 1 failed, unreachable (connection refused)\n", out)
}

func TestCrawlAddsToWhatTheFolderHolds(t *testing.T) {
	t.Parallel()
	site, dir := crawlableSite(t), filepath.Join(t.TempDir(), "new")
	for range 2 {
		out, err := runCrawl(t, dir, site.URL, "--json", "--max-hops", "0")
		require.NoError(t, err)
		var results []crawl.Result
		require.NoError(t, json.Unmarshal([]byte(out), &results))
		assert.Equal(t, crawl.HopLimit, results[0].Stop)
	}
	all, _ := filepath.Glob(filepath.Join(dir, "*"))
	archives, _ := filepath.Glob(filepath.Join(dir, "*.warc.gz"))
	assert.Len(t, archives, 2)
	assert.Len(t, all, 3)
	log, err := os.ReadFile(filepath.Join(dir, "crawl.log"))
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(string(log), "\tseed\t"))
}

func TestCrawlRefusesBadInputInOneLine(t *testing.T) {
	t.Parallel()
	site := crawlableSite(t)
	for arg, want := range map[string]string{
		"--engine=lynx":        "--engine",
		"--max-documents=0":    "document limit",
		"--max-hops=-1":        "hop limit",
		"--delay=-1s":          "delay",
		"--scope=world":        "--scope",
		"--reach=everything":   "--reach",
		"--user-agent=a\r\nb":  "--user-agent",
		"--out=" + os.DevNull:  "output folder",
		"ftp://obec.localhost": "not an http",
	} {
		_, err := runCrawl(t, t.TempDir(), site.URL, arg)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n")
	}
}

func TestCrawlFlagsDefaultToTheDefaultSettings(t *testing.T) {
	t.Parallel()
	var flags crawlFlags
	_, err := kong.Must(&flags).Parse(nil)
	require.NoError(t, err)
	settings, err := flags.settings()
	require.NoError(t, err)
	assert.Equal(t, crawl.DefaultSettings(), settings)
}
