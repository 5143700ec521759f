//go:build interop

package interop

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

func TestAnArchiveMovesToANewerPostgreSQLAndToAServerAndS3(t *testing.T) {
	t.Parallel()
	link, err := exec.LookPath("postgres-18")
	require.NoError(t, err)
	newer, err := filepath.EvalSymlinks(link)
	require.NoError(t, err)
	newer = filepath.Dir(newer)
	version, err := cluster.NewVersion(t.Context())
	require.NoError(t, err)
	require.Less(t, version, 18, "this test needs an older PostgreSQL as the system's")

	data, backups := t.TempDir(), t.TempDir()
	p := program{t: t, path: os.Getenv("WAADMIN_INTEROP_BINARY"), dir: t.TempDir()}
	old := p.with("WAADMIN_DATA=" + data)
	sites := old.mainJob()
	old.run("", "backup", backups)

	// The files stay where they are.
	upgraded := old.with("PATH=" + newer + ":" + os.Getenv("PATH"))
	require.NoError(t, os.Rename(data+"/postgres", data+"/postgres.old"))
	assert.Contains(t, upgraded.run("", "restore", backups), "Copied now: 0 ")
	assert.Regexp(t, `ok +database +PostgreSQL 18`, upgraded.run("", "doctor"))
	upgraded.assertReplays(sites)
	upgraded.run("", "backup", backups)

	server, err := cluster.Join(t.Context(),
		cluster.Config{Dir: t.TempDir(), Programs: []string{newer}, Disposable: true})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Leave()) })
	address, release, err := server.ShortURL()
	require.NoError(t, err)
	t.Cleanup(release)
	moved := upgraded.with("WAADMIN_DATA="+t.TempDir(), "WAADMIN_DATABASE_URL="+address,
		"WAADMIN_STORE="+startSeaweedFS(t)())
	moved.run("", "restore", backups)
	assert.Contains(t, moved.run("", "harvest", "run", "All", "--wait"), "Run 2 is finished.")
	assert.Contains(t, moved.run("", "verify"), "Repaired: 0. Faults: 0.")
	moved.assertReplays(sites)
	assert.NotContains(t, moved.run("", "backup", backups), "Copied now: 0 ")
	p.run("", "restore", "--check", backups)

	refused := func(p program, args ...string) string {
		out, err := p.command(args...).CombinedOutput()
		require.Error(t, err)
		return string(out)
	}
	assert.Contains(t, refused(p.with("WAADMIN_DATA="+t.TempDir()), "restore", backups),
		"made with PostgreSQL 18, and cannot go into the older")
	assert.Contains(t, refused(moved.with("PATH="+os.Getenv("PATH")), "backup", backups),
		"pg_dump of PostgreSQL 18 is not installed")
}
