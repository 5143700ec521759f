//go:build interop

package interop

import (
	"cmp"
	_ "embed"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/views/paths"
)

//go:embed testdata/audit.js
var auditScript string

// The pages are in Czech, whose words are the longer.
func TestAxeFindsNothingOnAnyPageAndNoneScrollsSidewaysOnAPhone(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile("../tools/node_modules/axe-core/axe.min.js")
	require.NoError(t, err, "make interop installs axe-core")
	d, admin := apptest.NewDemo(t), string(accounts.Administrator)
	client := apptest.NewClient(t)
	client.Post(d.At.Staff+"/sign-in", url.Values{"name": {admin}, "password": {d.Sample.Password}})
	imported := previewedImport(d, client)
	d = withBrowser(t, d)
	more := append(unlinked(t, d, client), d.At.Staff+imported)
	moveInFromSeeder(t, d)
	refused := refusals(d)
	pages := slices.Concat(onePageOfEachRoute(t, d, client, more), more)
	pages = slices.AppendSeq(pages, maps.Keys(refused))
	slices.Sort(pages)
	pages = slices.Compact(pages)
	t.Log(len(pages), "pages")

	a := auditor{browsertest.New(t, "cs"), t, string(axe) + ";" + auditScript}
	visit := func(origin string, show func(string) int) {
		for _, page := range pages {
			if strings.HasPrefix(page, origin+"/") {
				assert.Equal(t, cmp.Or(refused[page], http.StatusOK), show(page), page)
				a.audit()
			}
		}
	}
	// Readers go first, since a preview would open to them what is closed.
	visit(d.At.Replay, a.Open)
	visit(d.At.Proxy, a.Open)
	a.send(d.At.Portal+"/nominate", http.StatusUnprocessableEntity)
	visit(d.At.Portal, a.turnTo)
	a.send(d.At.Staff+"/sign-in", http.StatusUnprocessableEntity)
	a.SignIn(d.At.Staff, admin, d.Sample.Password)
	a.send(d.At.Staff+"/contracts/new", http.StatusUnprocessableEntity)
	visit(d.At.Staff, a.turnTo)
	a.failOnPurpose()
	a.send(paths.With(d.At.Staff+"/record", "url", sampleSite(d, "obec")), http.StatusOK)
}

type auditor struct {
	*browsertest.Browser
	t      *testing.T
	script string
}

func (a auditor) turnTo(address string) (status int) {
	return browsertest.Evaluate[int](a.Browser, "audit.turnTo("+strconv.Quote(address)+")")
}

// faults keeps the window low, since drawing costs time and axe looks beyond it.
func (a auditor) faults() []string {
	if !browsertest.Evaluate[bool](a.Browser, `"audit" in globalThis`) {
		browsertest.Evaluate[bool](a.Browser, a.script+"true")
	}
	a.Resize(1360, 400)
	faults := browsertest.Evaluate[[]string](a.Browser, "audit.bothThemes()")
	a.Resize(390, 400)
	return append(faults, browsertest.Evaluate[[]string](a.Browser, "audit.sideways()")...)
}

func (a auditor) audit() {
	if faults := a.faults(); len(faults) > 0 {
		address := browsertest.Evaluate[string](a.Browser, "location.href")
		a.t.Errorf("%s:\n%s", address, strings.Join(faults, "\n"))
	}
}

// send audits the answer to a form that is sent as it stands.
func (a auditor) send(address string, want int) {
	a.Open(address)
	status := a.Press(browsertest.Evaluate[string](a.Browser,
		`document.querySelector("main form .primary").textContent.trim()`))
	assert.Equal(a.t, want, status, address)
	a.audit()
}

// failOnPurpose shows that each of the three checks can fail.
func (a auditor) failOnPurpose() {
	browsertest.Evaluate[bool](a.Browser, `{
		const main = document.querySelector("main");
		main.insertAdjacentHTML("afterbegin", "<p>Too dark in the dark</p><button></button>");
		Object.assign(main.firstChild.style, {color: "black", minWidth: "500px"});
		true
	}`)
	faults := strings.Join(a.faults(), "\n")
	for _, planted := range []string{"light: button-name", "dark: color-contrast", "sideways"} {
		assert.Contains(a.t, faults, planted)
	}
}
