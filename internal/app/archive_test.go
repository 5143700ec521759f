package app_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/views/paths"
)

func TestAnOperatorUploadsOldFilesFindsThemUnderAResourceAndRepairsOne(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) { c.SecondStore = t.TempDir() })
	e.StartWorkers()
	w := walkAs(t, e, accounts.Operator)
	page := warctest.Page("http://old.cz/", "Vítejte")
	w.Press("Archive")
	w.Press("Take files in")
	w.Choose(
		apptest.WriteFile(t, "old.warc", page, page[:20]), apptest.WriteFile(t, "notes.warc", "text"),
	)
	w.Press("Upload and take in")
	w.AwaitText("1 capture")
	assert.Contains(t, w.Text(), "It is no WARC, ARC or WACZ file.")
	w.Press("old.warc")
	assert.Contains(t, w.Text(), fmt.Sprintf("%d\tThe record is cut short.", len(page)))

	w.Open(w.at.Staff + paths.Resource(e.Nominated("old.cz").ID))
	w.Press("1 capture in the archive")
	assert.Contains(t, w.Text(), "200 text/html")

	apptest.FlipByte(t, filepath.Join(e.Config.Store, "old.warc"))
	w.Press("Archive")
	w.Press("Check now")
	w.AwaitText("1 repair")
	assert.Contains(t, w.Text(), "The content has changed")
	assert.Empty(t, w.Troubles())
}
