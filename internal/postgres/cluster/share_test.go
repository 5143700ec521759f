package cluster_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

func TestANewClusterIsPrivateChecksummedAndKnowsCzech(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "postgres")
	c := join(t, dir)

	for sql, want := range map[string]string{
		"SHOW listen_addresses":                "",
		"SHOW unix_socket_permissions":         "0700",
		"SHOW data_checksums":                  "on",
		"SHOW server_encoding":                 "UTF8",
		"SELECT lower('ŽLUŤ')":                 "žluť",
		`SELECT 'ch' > 'h' COLLATE "cs-x-icu"`: "t",
	} {
		assert.Equal(t, want, query(t, c, sql), sql)
	}
	info, err := os.Stat(dir)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())
}

func TestAClusterWorksAtAnAwkwardPathUnderAClosedFolder(t *testing.T) {
	t.Parallel()
	closed := filepath.Join(t.TempDir(), "closed")
	require.NoError(t, os.Mkdir(closed, 0o700))
	here, err := os.Getwd()
	require.NoError(t, err)
	awkward := strings.Repeat("Národní knihovna, 100% 'archiv' & $web ", 4)
	relative, err := filepath.Rel(here, filepath.Join(closed, awkward, "postgres"))
	require.NoError(t, err)

	assert.Equal(t, "1", query(t, join(t, relative), "SELECT 1"))
	info, err := os.Stat(closed)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())
}

func TestTheLastOneOutStopsTheServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	starter := spawn(t, dir).joined(t)
	pid := serverPID(t, dir)
	second := spawn(t, dir).joined(t)
	spawn(t, dir).joined(t).finish(t)

	starter.finish(t)
	assert.Equal(t, pid, serverPID(t, dir))
	second.finish(t)
	assert.NoFileExists(t, pidFile(dir))
}

func TestProcessesThatComeAndGoAtOnceNeverLoseTheServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for range 3 {
		var crowd []*process
		for range 5 {
			p := spawn(t, dir)
			require.NoError(t, p.input.Close())
			crowd = append(crowd, p)
		}
		for _, p := range crowd {
			require.NoError(t, p.Wait(), &p.errors)
		}
		assert.NoFileExists(t, pidFile(dir))
	}
}

func TestCtrlCLeavesTheServerUpForAGracefulStop(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := spawn(t, dir).joined(t)
	group, err := syscall.Getpgid(serverPID(t, dir))
	require.NoError(t, err)
	assert.NotEqual(t, p.Process.Pid, group)

	require.NoError(t, syscall.Kill(-p.Process.Pid, syscall.SIGINT))
	require.NoError(t, p.Wait(), &p.errors)
	assert.NoFileExists(t, pidFile(dir))
}

func TestAnInterruptedStartLeavesNoServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	failed := make(chan error, 1)
	go func() {
		_, err := cluster.Join(ctx, cluster.Config{Dir: dir, Disposable: true})
		failed <- err
	}()
	awaitInitdb(t, dir)
	cancel()

	require.ErrorIs(t, <-failed, context.Canceled)
	assert.NoFileExists(t, pidFile(dir))
}

func TestAConnectionAfterLeavingStartsNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := join(t, dir)
	require.NoError(t, c.Leave())

	_, err := dial(t.Context(), c)
	require.Error(t, err)
	assert.NoFileExists(t, pidFile(dir))
}
