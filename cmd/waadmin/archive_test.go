package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestAnOperatorIngestsVerifiesRepairsAndExports(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	first, second, page := t.TempDir(), t.TempDir(), warctest.Page("http://a.cz/", "hello")
	with := func(args ...string) []string {
		return append(args, "--store", first, "--second-store", second)
	}
	folder := filepath.Dir(apptest.WriteFile(t, "a.warc", page, page[:20]))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a.cdx"), nil, 0o600))

	said := in.failAloud(with("ingest", apptest.WriteFile(t, "notes.warc", "text"), folder)...)
	assert.Contains(t, said, "notes.warc: refused: not a WARC or ARC file")
	assert.Contains(t, said, "a.cdx: passed over")
	assert.Contains(t, said, fmt.Sprintf("a.warc: offset %d: the record is cut short", len(page)))
	assert.Contains(t, said, "1 of 2 files could not be taken in")
	again, _ := in.runAloud("", with("ingest", folder, "--json")...)
	assert.Contains(t, again, `"state":"duplicate"`)

	apptest.FlipByte(t, filepath.Join(first, "a.warc"))
	assert.Contains(
		t, in.failAloud(with("reindex")...), "a.warc: the content does not have its SHA-256",
	)
	assert.Contains(t, in.failAloud("verify", "--store", first), "a.warc: changed in the store\n")
	_, said = in.runAloud("", with("verify")...)
	assert.Contains(t, said, "a.warc: changed in the store; repaired")
	assert.Contains(t, in.run("", with("verify", "--json")...), `"faults":0,"findings":[]`)
	assert.Contains(t, in.run("", with("reindex")...), "(captures: 1)")

	in.run("", "import", "resources", in.file("url\na.cz\n"))
	wacz, _ := in.runAloud("", with("export", "captures", "resource", "1")...)
	exported := apptest.WriteFile(t, "a.wacz", wacz)
	assert.Contains(t, in.run("", "index", exported), `cz,a)/ 20240501100000`)
	assert.Contains(t, in.run("", "export", "figures"), "\n2024,1,0,")
}
