package app_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
)

func TestALibrarianSetsUpAndSteersADomainHarvest(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	site := apptest.SampleSites(t)
	w := walkAs(t, e, accounts.Operator)

	w.Open(w.at.Staff + "/presets/3/edit")
	w.Set("delay", "0")
	w.Press("Add an override")
	w.Set("overrides[0].url", site("kalendar"))
	w.Set("overrides[0].max_documents", "3")
	w.Press("Save")
	w.Set("url", site("kalendar"))
	w.Press("Trial crawl")
	assert.Contains(t, w.Text(), "Stopped at its limit of 3 documents.")

	w.Open(w.at.Staff + "/harvests/new")
	w.Press("Domain harvest")
	w.Set("name", "National")
	w.Set("every", "monthly")
	w.Type("starts_on", "2027-01-31")
	w.AwaitText("Sun 28")
	w.Press("Save")
	w.Set("text", site("kalendar")+"\nftp://a.cz")
	w.Press("Save")
	assert.Contains(t, w.Text(), "Row 2")
	w.Set("text", site("kalendar")+"\n"+site("obec")+"\n"+site("birds"))
	w.Press("Save")
	w.Press("Start now")
	w.Press("Pause")
	w.Press("Add an exclusion")
	w.Set("rule", site("obec"))
	w.Press("Add an exclusion")
	w.Press("Resume")
	e.StartWorkers()
	w.AwaitText("Run finished")
	assert.Contains(t, w.Text(), "Excluded")
	w.Press("Log")
	assert.Contains(t, w.Text(), site("kalendar"))
	w.Open(w.at.Staff + "/harvests/calendar?month=2027-02")
	assert.Contains(t, w.Text(), "01:00 National")
	assert.Len(t, w.Troubles(), 1, "the refused list")

	viewer := e.SignedIn(w.at, accounts.Viewer)
	for _, path := range []string{"/runs/1", "/results", "/results/1", "/harvests/1", "/"} {
		assert.NotContains(t, viewer.Get(w.at.Staff+path).Body, "birds", path)
	}
}

// walkAs signs a new account of that role in.
func walkAs(t *testing.T, e *apptest.Env, role accounts.Role) walk {
	t.Helper()
	w := walk{Browser: browsertest.New(t, "en"), t: t, at: e.StartSites(app.Exposure{})}
	details := accounts.Details{Name: string(role), Roles: []accounts.Role{role}}
	_, err := e.Accounts.Add(t.Context(), e.Admin, details, apptest.Password)
	require.NoError(t, err)
	w.enter(role)
	return w
}
