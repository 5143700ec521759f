//go:build interop

// Package interop tests waadmin against the tools that other archives use.
package interop

import (
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// tool runs a program that must succeed, and gives what it printed.
func tool(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%s %v: %s", name, args, out)
	return string(out)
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
