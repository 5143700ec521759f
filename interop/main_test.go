//go:build interop

// Package interop tests waadmin against the tools that other archives use.
package interop

import (
	"net"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// tool runs a program that must succeed, and gives what it printed.
func tool(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%s %v: %.3000s", name, args, out)
	return string(out)
}

func freePort(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// daemon starts a program that runs until the test ends.
func daemon(t *testing.T, command *exec.Cmd) {
	t.Helper()
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		assert.NoError(t, command.Process.Signal(syscall.SIGTERM))
		_ = command.Wait() // How a peer takes the signal is its own affair.
	})
}

func awaitPort(t *testing.T, port string) {
	t.Helper()
	apptest.Await(t, "the peer did not start", func() bool {
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+port)
		return err == nil && connection.Close() == nil
	})
}
