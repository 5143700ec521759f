//go:build interop

package interop

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestTheWASAPIClientFetchesAndVerifiesTheFilesOfARun(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Archived(warctest.Page("http://other.example/", "Of no run"))
	e.Accepted(apptest.SampleSites(t)("birds"))
	run := e.Harvest(apptest.Definition())[0].RunID
	at, dir := e.StartSites(app.Exposure{}), t.TempDir()

	tool(t, dir, "env", "WASAPI_USER=operator", "WASAPI_PASS="+e.Token(e.User(accounts.Operator)),
		"wasapi-client", "--base-uri", at.Staff+"/wasapi/v1/webdata", "--crawl", fmt.Sprint(run),
		"--crawl-start-after", "2026", "--processes", "1")

	files, err := filepath.Glob(filepath.Join(dir, "*.warc*"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	assert.Contains(t, tool(t, dir, "shasum", "-a", "256", "--check", "manifest-sha256.txt"), "OK")
}
