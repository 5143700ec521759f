package main

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

// The signals of pg_ctl's two modes. The second leaves the server to recover as from a crash.
const fastStop, immediateStop = syscall.SIGINT, syscall.SIGQUIT

// ownServer is a PostgreSQL that a test may stop. Workers know only its URL, and cannot start it.
type ownServer struct {
	*cluster.Cluster
	t   *testing.T
	dir string
}

func newOwnServer(t *testing.T) *ownServer {
	dir, err := os.MkdirTemp("/tmp", "waadmin-") //nolint:usetesting // A socket's path is short.
	require.NoError(t, err)
	s := &ownServer{t: t, dir: dir}
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	s.start()
	t.Cleanup(func() { assert.NoError(t, s.Leave()) })
	return s
}

func (s *ownServer) start() {
	started, err := cluster.Join(s.t.Context(), cluster.Config{Dir: s.dir, Disposable: true})
	require.NoError(s.t, err)
	s.Cluster = started
}

func (s *ownServer) stop(mode syscall.Signal) {
	content, err := os.ReadFile(filepath.Join(s.dir, "data", "postmaster.pid"))
	require.NoError(s.t, err)
	var pid int
	_, err = fmt.Sscan(string(content), &pid)
	require.NoError(s.t, err)
	require.NoError(s.t, syscall.Kill(pid, mode))
	require.NoError(s.t, s.Leave())
}

func TestARestartOfTheDatabaseLosesNothing(t *testing.T) {
	t.Parallel()
	for name, mode := range map[string]syscall.Signal{"fast": fastStop, "immediate": immediateStop} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in, server := private(t), newOwnServer(t)
			in.flags = append(in.flags, "--database-url", server.URL(cluster.Database))
			h := startHarvest(in, server.URL(cluster.Database), 3, 6, 9)
			in.start("worker")
			<-h.site.reached
			h.checkpoint()
			<-h.site.reached
			finished := h.storedFiles()

			// The crawl goes on while the database is away, and holds its lease again after.
			server.stop(mode)
			h.site.goOn <- struct{}{}
			<-h.site.reached
			server.start()
			h.await("results WHERE documents = 9")

			// The crawl ends while it is away, with files that only wait for their commit.
			server.stop(mode)
			h.site.goOn <- struct{}{}
			require.Eventually(t, func() bool {
				return len(glob(t, filepath.Join(h.data, "files", "run*"))) == 2*len(finished)
			}, 2*time.Minute, 50*time.Millisecond)
			server.start()

			h.checkWhole()
			assert.Subset(t, h.storedFiles(), finished)
			assert.Equal(t, []int32{1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1}, h.site.fetched(),
				"only the page that the checkpoint cut short is fetched again")
		})
	}
}
