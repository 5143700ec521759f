//go:build interop

package interop

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/search/searchtest"
)

// startOpenSearch runs a copy of the installed one, since it writes into its own
// folder and refuses to be root.
func startOpenSearch(t *testing.T) (address string) {
	program, err := exec.LookPath("opensearch")
	require.NoError(t, err)
	program, err = filepath.EvalSymlinks(program)
	require.NoError(t, err)
	dir, err := os.MkdirTemp("", "opensearch") //nolint:usetesting // Another user must get in.
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	tool(t, "", "cp", "-a", filepath.Join(program, "../../../..")+"/.", dir)

	port, home := freePort(t), filepath.Join(dir, "libexec/opensearch")
	require.NoError(t, os.MkdirAll(filepath.Join(home, "plugins"), 0o750))
	command := exec.CommandContext(context.Background(), filepath.Join(home, "bin/opensearch"),
		"-Enetwork.host=127.0.0.1", "-Ehttp.port="+port, "-Etransport.port="+freePort(t),
		"-Ediscovery.type=single-node", "-Ecluster.routing.allocation.disk.threshold_enabled=false")
	command.Dir, command.Stderr = home, t.Output()
	command.Env = append(os.Environ(), "OPENSEARCH_JAVA_HOME="+filepath.Join(dir, "lib/jvm"),
		"OPENSEARCH_JAVA_OPTS=-XX:TieredStopAtLevel=1", "OPENSEARCH_TMPDIR="+dir, "JAVA_TOOL_OPTIONS=")
	if os.Geteuid() == 0 {
		const nobody = 65534
		tool(t, "", "chown", "-R", strconv.Itoa(nobody), dir)
		command.SysProcAttr = &syscall.SysProcAttr{
			Credential: &syscall.Credential{Uid: nobody, Gid: nobody},
		}
	}
	daemon(t, command)
	awaitPort(t, port)
	address = "http://127.0.0.1:" + port
	ready := apptest.NewClient(t).Get(address + "/_cluster/health?wait_for_status=yellow&timeout=2m")
	require.Equal(t, http.StatusOK, ready.Status, ready.Body)
	return address
}

func TestSearchInOpenSearch(t *testing.T) {
	t.Parallel()
	address := startOpenSearch(t)
	var indexes atomic.Int64
	searchtest.Run(t, func() string { return fmt.Sprint(address, "/texts", indexes.Add(1)) })
}
