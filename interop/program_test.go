//go:build interop

package interop

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
)

// program is an installed waadmin, which works in a folder outside the checkout.
type program struct {
	t         *testing.T
	path, dir string
	env       []string
	// as may be nil.
	as *syscall.Credential
}

func (p program) with(variables ...string) program {
	p.env = slices.Concat(p.env, variables)
	return p
}

func (p program) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), p.path, args...)
	command.Env = slices.Concat(os.Environ(), []string{"WAADMIN_CHROMIUM=none"}, p.env)
	command.Dir, command.SysProcAttr = p.dir, &syscall.SysProcAttr{Credential: p.as}
	return command
}

func (p program) run(stdin string, args ...string) string {
	p.t.Helper()
	command := p.command(args...)
	command.Stdin, command.Stderr = strings.NewReader(stdin), p.t.Output()
	out, err := command.Output()
	require.NoError(p.t, err, "%v: %s", args, out)
	return string(out)
}

// start runs serve or demo, and gives the address of one of its sites.
func (p program) start(name, site string) (address string, stop func()) {
	command := p.command(name,
		"--listen", "127.0.0.1:0", "--portal-listen", "127.0.0.1:0", "--replay-listen", "127.0.0.1:0")
	command.Stderr = p.t.Output()
	stdout, err := command.StdoutPipe()
	require.NoError(p.t, err)
	require.NoError(p.t, command.Start())
	stop = sync.OnceFunc(func() {
		assert.NoError(p.t, command.Process.Signal(syscall.SIGTERM))
		assert.NoError(p.t, command.Wait())
	})
	p.t.Cleanup(stop)
	for lines := bufio.NewScanner(stdout); address == "" && lines.Scan(); {
		if fields := strings.Fields(lines.Text()); len(fields) == 2 && fields[0] == site {
			address = fields[1]
		}
	}
	require.NotEmpty(p.t, address)
	return address, stop
}

// twoSites are harvested, and one of them has a contract.
type twoSites struct{ open, closed string }

// mainJob imports, harvests and checks.
func (p program) mainJob() twoSites {
	h := twoSites{apptest.SampleSites(p.t)("obec"), apptest.SampleSites(p.t)("obec")}
	p.run("url,scope\n"+h.open+",prefix\n"+h.closed+",page\n", "import", "resources", "-", "--accept")
	p.run("number,publisher,url,start\n1,Obec,"+h.open+",2020-01-01\n", "import", "contracts", "-")
	p.run("", "harvest", "create", "All", "--delay", "0")
	p.run("", "harvest", "run", "All", "--wait")
	type result struct{ Seed, Verdict string }
	var report []result
	require.NoError(p.t, json.Unmarshal([]byte(p.run("", "qa", "report", "1", "--json")), &report))
	assert.Len(p.t, report, 2)
	assert.Contains(p.t, report, result{h.open, "pass"})
	return h
}

func (p program) assertReplays(h twoSites) {
	replay, stop := p.start("serve", "Replay")
	defer stop()
	client := apptest.NewClient(p.t)
	assert.Contains(p.t, client.Follow(replay+"/web/"+h.open).Body, "Vítejte v Lipové Lhotce")
	assert.Equal(p.t, http.StatusForbidden, client.Follow(replay+"/web/"+h.closed).Status)
}
