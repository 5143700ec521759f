package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
)

func TestAScriptImportsHarvestsAndAsksAboutAccess(t *testing.T) {
	t.Parallel()
	in, site := private(t), apptest.SampleSites(t)("obec")
	list := in.file("url,title\n" + site + ",Obec\n" + site + ",Again\nftp://a.cz,Bad\n")
	assert.JSONEq(t, `{"created": 1, "duplicates": 1, "rejected": [
		{"row": 4, "reason": "url: Only http and https addresses can be archived."}]}`,
		in.run("", "import", "resources", list, "--accept", "--json"))

	in.run("", "harvest", "create", "All", "--kind", "selective", "--delay", "0")
	var report runReport
	require.NoError(
		t, json.Unmarshal([]byte(in.run("", "harvest", "run", "all", "--wait", "--json")), &report),
	)
	assert.Equal(t, harvests.Finished, report.State)
	require.Len(t, report.Results, 1)
	assert.Equal(t, site, report.Results[0].Seed.String())
	assert.Equal(t, crawl.Finished, report.Results[0].Stop)
	assert.Greater(t, report.Results[0].Documents, int64(5))

	assert.JSONEq(t, `{"level": "reading-room", "reason": "No contract covers this address."}`,
		in.run("", "access", site, "--at", "2020-01-01T00:00:00Z", "--json"))
	assert.NoFileExists(t, filepath.Join(in.flags[1], "postgres", "data", "postmaster.pid"))
}

func TestAnExportOfOneArchiveImportsIntoAnother(t *testing.T) {
	t.Parallel()
	from, _ := onServer(t)
	rejected := filepath.Join(t.TempDir(), "rejected.csv")
	out, remarks := from.runAloud("old.cz;a.cz;=Áčko\nb.cz;nothing;B\n", "import", "resources", "-",
		"--columns", "url=2,title=3", "--header", "0", "--rejected", rejected)
	assert.Contains(t, out, "1 created")
	assert.Contains(t, remarks, `column 1 "old.cz" is left out`)
	written, err := os.ReadFile(rejected)
	require.NoError(t, err)
	assert.Contains(t, string(written), "b.cz,nothing,B")

	for _, format := range []string{"csv", "xlsx"} {
		to, _ := onServer(t)
		assert.JSONEq(t, "[]", to.run("", "export", "resources", "--format", "json"))
		to.run(from.run("", "export", "resources", "--format", format), "import", "resources", "-")
		var exported []struct{ URL, Title string }
		require.NoError(
			t, json.Unmarshal([]byte(to.run("", "export", "resources", "--format", "json")), &exported),
		)
		assert.Equal(t, []struct{ URL, Title string }{{"http://a.cz/", "=Áčko"}}, exported)
	}
}

func TestTheScopeFlagReplacesCuratorsScopesOnlyWhenGiven(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	in.run(
		"", "import", "resources", "--accept",
		in.file("url,scope\n"+apptest.SampleSites(t)("obec")+",page\n"),
	)
	documents := func(name string, flags ...string) int64 {
		in.run("", append([]string{"harvest", "create", name, "--delay", "0"}, flags...)...)
		var report runReport
		require.NoError(
			t, json.Unmarshal([]byte(in.run("", "harvest", "run", name, "--wait", "--json")), &report),
		)
		return report.Results[0].Documents
	}
	assert.Less(t, documents("own"), documents("replaced", "--scope", "prefix"))
}

func TestTheFirstStartPrintsALinkThatMakesTheAdministrator(t *testing.T) {
	t.Parallel()
	in, client := private(t), apptest.NewClient(t)
	server := in.start(append([]string{"serve"}, freePorts...)...)
	staffSite, link := server.printed(`Staff site +(\S+)`), server.printed(`(http\S+/join/\S+)`)
	assert.Equal(t, "ok\n", client.Get(staffSite+"/healthz").Body)
	form := url.Values{"name": {"administrator"}, "password": {apptest.Password}}
	assert.Equal(t, http.StatusSeeOther, client.Post(link, form).Status)

	in.run(
		apptest.Password+"\r\n", "user", "add", "officer", "--role", "Contract officer,viewer",
		"--password-stdin",
	)
	assert.Contains(t, client.Get(staffSite+"/users").Body, "Contract officer, Viewer")
	form.Set("name", "officer")
	assert.Equal(t, http.StatusSeeOther, client.Post(staffSite+"/sign-in", form).Status)
	reset := in.run("", "user", "link", "administrator", "--staff-url", staffSite)
	assert.Contains(t, client.Get(strings.TrimSpace(reset)).Body, "Choose your password")
}

func TestTheDemoSignsInAndComesBackTheSame(t *testing.T) {
	t.Parallel()
	in := private(t)
	for range 2 {
		server, client := in.start(append([]string{"demo"}, freePorts...)...), apptest.NewClient(t)
		door, password := server.printed(`Sign in at (\S+)`), server.printed(`Password +(\S+)`)
		client.Post(door, url.Values{"name": {"curator"}, "password": {password}})
		list := client.Get(strings.Replace(door, "sign-in", "resources", 1))
		assert.Contains(t, list.Body, "15 in all")
		server.stop()
	}
}

func TestWhatCannotStartSaysWhyInOneLine(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	taken := httptest.NewServer(nil)
	t.Cleanup(taken.Close)
	closed := httptest.NewServer(nil)
	closed.Close()
	serve := func(flags ...string) []string {
		return slices.Concat([]string{"serve"}, freePorts, flags)
	}
	inAFile := filepath.Join(in.file(""), "archive")

	for want, args := range map[string][]string{
		"address already in use; choose another with --portal-listen": serve(
			"--portal-listen", taken.Listener.Addr().String()),
		"connection refused": serve(
			"--database-url", "postgres://me:hush@"+closed.Listener.Addr().String()+"/db"),
		"not a directory":         serve("--data", inAFile, "--database-url", ""),
		"cannot keep archive":     {"access", "a.cz", "--store", inAFile},
		"is not a range":          serve("--reading-room", "library"),
		"an origin of its own":    serve("--staff-url", "http://a.cz", "--replay-url", "http://a.cz/"),
		"needs --trusted-proxies": serve("--replay-url", "https://a.cz", "--reading-room", "::1"),
		"is not a time":           {"access", "a.cz", "--at", "yesterday"},
		"--crawls must be":        {"worker", "--crawls", "0"},
		"--time-zone":             {"worker", "--time-zone", "Prague"},
		"roles: Choose one of":    {"user", "add", "a", "--role", "wizard"},
		"at least 8 characters":   {"user", "add", "a", "--role", "viewer", "--password-stdin"},
		`"nothing": not found`:    {"harvest", "run", "nothing"},
		"needs --seeds":           {"harvest", "create", "a", "--kind", "domain"},
		"row 2 of the seeds":      {"harvest", "create", "a", "--seeds", in.file("a.cz\nftp://b.cz\n")},
		"no such file":            {"import", "resources", "missing.csv"},
	} {
		line := in.fail(args...)
		assert.Contains(t, line, want)
		assert.NotContains(t, line, "hush")
	}
}

func TestNothingIsHarvestedIntoAnotherFolderThanTheArchivesStore(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	in.run("", "harvest", "create", "A", "--seeds", in.file(crawlableSite(t).URL), "--delay", "0")
	in.run("", "harvest", "run", "A", "--wait")
	for _, args := range [][]string{{"worker"}, {"harvest", "run", "A", "--wait"}} {
		line := in.fail(append(args, "--store", t.TempDir())...)
		assert.Contains(t, line, "is not this archive's store")
	}
}
