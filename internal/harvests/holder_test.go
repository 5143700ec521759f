package harvests_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/views/paths"
)

func TestARunThatWaitsForASiteNamesItsHolder(t *testing.T) {
	f, asIs := setupScripted(t), func(*harvests.Definition) {}
	at := f.StartSites(app.Exposure{})
	viewer := f.SignedIn(at, accounts.Viewer)
	page := func(r harvests.Run) string { return viewer.Get(at.Staff + paths.Run(r.ID)).Body }
	const waits = "waits for another run that holds the same site"

	first := f.start(f.define(asIs, "a.cz"))
	f.StartWorkers()
	call := <-f.calls
	second := f.start(f.define(asIs, "news.a.cz"))
	assert.Contains(t, page(second), waits)
	assert.Contains(t, page(second), `href="`+paths.Run(first.ID)+`"`)
	assert.NotContains(t, page(first), waits)

	f.finish(call)
	f.AwaitRun(first.ID, harvests.Run.Over)
	assert.NotContains(t, page(second), waits)
}
