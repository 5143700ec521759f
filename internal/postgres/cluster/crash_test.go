package cluster_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

func TestTheServerOfAKilledWaadminIsTakenOverAndStopped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	spawn(t, dir).joined(t).kill(t)
	pid := serverPID(t, dir)

	c := join(t, dir)
	assert.Equal(t, pid, serverPID(t, dir))
	require.NoError(t, c.Leave())
	assert.NoFileExists(t, pidFile(dir))
}

func TestAKilledServerComesBackWithItsDataDespiteABusyOrphan(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := join(t, dir)
	query(t, c, "CREATE TABLE kept AS SELECT 'capture'")
	busy, err := dial(t.Context(), c)
	require.NoError(t, err)
	ended := make(chan error, 1)
	go func() {
		_, err := busy.Exec(t.Context(), "DO 'BEGIN LOOP END LOOP; END'")
		ended <- err
	}()
	for query(t, c, "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'DO %'") == "0" {
		require.Empty(t, ended)
	}

	require.NoError(t, syscall.Kill(serverPID(t, dir), syscall.SIGKILL))

	awaitServer(t, c)
	assert.Equal(t, "capture", query(t, c, "TABLE kept"))
	require.Error(t, <-ended)
}

func TestAStalePidFileNeitherStopsAStartNorHarmsItsNewOwner(t *testing.T) {
	t.Parallel()
	neighbourDir := t.TempDir()
	neighbour := join(t, neighbourDir)
	neighbourPID := serverPID(t, neighbourDir)
	zombie := exec.CommandContext(t.Context(), "true")
	require.NoError(t, zombie.Start())
	defer func() { _ = zombie.Wait() }()

	dir := t.TempDir()
	for _, reused := range []int{neighbourPID, zombie.Process.Pid} {
		p := spawn(t, dir).joined(t)
		pid := serverPID(t, dir)
		p.kill(t)
		require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
		for _, file := range []string{pidFile(dir), filepath.Join(dir, "data/.s.PGSQL.5432.lock")} {
			content, err := os.ReadFile(file)
			require.NoError(t, err)
			stale := strings.Replace(string(content), strconv.Itoa(pid), strconv.Itoa(reused), 1)
			require.NoError(t, os.WriteFile(file, []byte(stale), 0o600))
		}
		spawn(t, dir).joined(t).finish(t)
	}

	query(t, neighbour, "SELECT 1")
	assert.Equal(t, neighbourPID, serverPID(t, neighbourDir))
}

func TestAClusterIsMadeAgainAfterAKillDuringInitdb(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := spawn(t, dir)
	awaitInitdb(t, dir)
	p.kill(t)

	assert.Equal(t, "1", query(t, join(t, dir), "SELECT 1"))
	assert.NoDirExists(t, filepath.Join(dir, "data.new"))
}

func TestACopyOfAStoppedClusterRunsBesideIt(t *testing.T) {
	t.Parallel()
	dir, copied := t.TempDir(), filepath.Join(t.TempDir(), "copy")
	c := join(t, dir)
	query(t, c, "CREATE TABLE kept AS SELECT 'capture'")
	require.NoError(t, c.Leave())
	require.NoError(t, exec.CommandContext(t.Context(), "cp", "-R", dir, copied).Run())

	join(t, dir)
	assert.Equal(t, "capture", query(t, join(t, copied), "TABLE kept"))
}

func awaitInitdb(t *testing.T, dir string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.FileExists(t, filepath.Join(dir, "data.new", "PG_VERSION"))
	}, patience, tick)
}

// awaitServer allows for a connection that a dying server had yet to refuse.
func awaitServer(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		conn, err := dial(t.Context(), c)
		require.NoError(collect, err)
		require.NoError(collect, conn.Close(t.Context()))
	}, patience, tick)
}
