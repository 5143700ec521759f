//go:build interop

package interop

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
)

const module = "github.com/waadmin/waadmin"

// This installs the checkout's last commit, and not its working files.
func TestGoInstallFromAGitURLGivesABinaryThatRunsTheDemoAnywhere(t *testing.T) {
	t.Parallel()
	checkout, err := filepath.Abs("..")
	require.NoError(t, err)
	commit := strings.TrimSpace(tool(t, checkout, "git", "rev-parse", "HEAD"))
	home, elsewhere := t.TempDir(), t.TempDir()

	install := exec.CommandContext(t.Context(), "go", "install", module+"/cmd/waadmin@"+commit)
	install.Dir = elsewhere
	install.Env = append(os.Environ(), "GOBIN="+home, "GOPRIVATE="+module, "GONOPROXY="+module,
		"GIT_CONFIG_COUNT=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_KEY_0=url.file://"+checkout+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	out, err := install.CombinedOutput()
	require.NoError(t, err, string(out))

	command := exec.CommandContext(context.Background(), filepath.Join(home, "waadmin"), "demo",
		"--listen", "127.0.0.1:0", "--portal-listen", "127.0.0.1:0", "--replay-listen", "127.0.0.1:0")
	command.Dir, command.Env = elsewhere, append(os.Environ(), "XDG_DATA_HOME="+t.TempDir())
	command.Stderr = t.Output()
	stdout, err := command.StdoutPipe()
	require.NoError(t, err)
	daemon(t, command)

	var portalSite string
	for lines := bufio.NewScanner(stdout); portalSite == "" && lines.Scan(); {
		if fields := strings.Fields(lines.Text()); len(fields) == 2 && fields[0] == "Portal" {
			portalSite = fields[1]
		}
	}
	require.NotEmpty(t, portalSite)
	client := apptest.NewClient(t)
	page := client.Get(portalSite + "/resources/1").Body
	capture := regexp.MustCompile(`http://[^"]+/web/\d+/[^"]+`).FindString(page)
	assert.Contains(t, client.Get(capture).Body, "Vítejte v Lipové Lhotce")
}
