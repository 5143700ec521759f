//go:build interop

package interop

import (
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
func TestGoInstallFromAGitURLGivesABinaryThatRunsTheMainJobAndTheDemo(t *testing.T) {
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

	p := program{t: t, path: filepath.Join(home, "waadmin"), dir: elsewhere}
	p = p.with("XDG_DATA_HOME=" + t.TempDir())
	assert.Regexp(t, `^waadmin v\d`, p.run("", "--version"))
	p.assertReplays(p.mainJob())

	portalSite, _ := p.start("demo", "Portal")
	client := apptest.NewClient(t)
	page := client.Get(portalSite + "/resources/1").Body
	capture := regexp.MustCompile(`http://[^"]+/web/\d+/[^"]+`).FindString(page)
	assert.Contains(t, client.Get(capture).Body, "Vítejte v Lipové Lhotce")
}
