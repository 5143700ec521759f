package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive/backup"
	"github.com/waadmin/waadmin/internal/postgres"
)

func TestABackupFromMidHarvestRestoresTheSameCapturesUnderTheSameRights(t *testing.T) {
	t.Parallel()
	in, backups := private(t), t.TempDir()
	h := harvest{t: t, site: newChain(t, 4, 8), data: in.flags[1]}
	assert.Contains(t, in.fail("backup", backups), "there is no archive in")
	leave := h.join()
	site := h.site.address
	in.run(fmt.Sprintf("number,publisher,url,exclude,start\n1,A,%s,%[1]s1,2020-01-01\n", site),
		"import", "contracts", "-")
	in.run("url,scope,reason\n"+site+"2,page,An order\n", "import", "takedowns", "-")
	in.run("", "harvest", "create", "Chain",
		"--seeds", in.file(site), "--delay", "0", "--robots", "ignore")
	in.run("", "harvest", "run", "Chain")
	server, replay := serveReaders(in)
	<-h.site.reached
	h.checkpoint()
	<-h.site.reached

	var taken backup.Report
	require.NoError(t, json.Unmarshal([]byte(in.run("", "backup", backups, "--json")), &taken))
	require.Equal(t, 1, h.count("runs WHERE finished_at IS NULL"))
	assert.Equal(t, taken.Known, taken.Copied)
	statuses, bodies := readAsEveryone(t, replay, site)
	require.Equal(t, []int{200, 403, 451, 200, 200, 451}, statuses)
	assert.Contains(t, in.fail("restore", backups), "holds an archive already")
	server.stop()
	leave()
	require.NoError(t, os.RemoveAll(h.data))

	assert.Contains(t, in.run("", "restore", backups), "Restored the archive as it was at")
	h.join()
	assert.Contains(t, in.run("", "verify"), "Repaired: 0. Faults: 0.")
	assert.Equal(t, 4, h.count("captures"), "what was stored after the backup is gone")
	h.lapseLeases()
	_, replay = serveReaders(in)
	restoredStatuses, restoredBodies := readAsEveryone(t, replay, site)
	assert.Equal(t, statuses, restoredStatuses)
	assert.Equal(t, bodies, restoredBodies)
	h.checkWhole()
}

// join opens the private cluster, and keeps it running.
func (h *harvest) join() (leave func()) {
	db, err := postgres.Open(h.t.Context(), postgres.Config{DataDir: h.data})
	require.NoError(h.t, err)
	h.pool, leave = db.Pool, func() { assert.NoError(h.t, db.Close()) }
	h.t.Cleanup(leave)
	return leave
}

func serveReaders(in installation) (_ process, replay string) {
	server := in.start(slices.Concat([]string{
		"serve", "--chromium", "none", "--trusted-proxies", "127.0.0.1", "--reading-room", "192.0.2.1",
	}, freePorts)...)
	return server, server.printed(`Replay +(\S+)`)
}

// readAsEveryone asks for the first three pages from outside, and from the reading room.
func readAsEveryone(t *testing.T, replay, site string) (statuses []int, bodies [][32]byte) {
	for _, from := range []string{"192.0.2.2", "192.0.2.1"} {
		client := apptest.NewClient(t)
		client.Header = http.Header{"X-Forwarded-For": {from}}
		for _, page := range []string{"", "1", "2"} {
			reply := client.Follow(replay + "/web/2999id_/" + site + page)
			if statuses = append(statuses, reply.Status); reply.Status == http.StatusOK {
				bodies = append(bodies, sha256.Sum256([]byte(reply.Body)))
			}
		}
	}
	return statuses, bodies
}

func TestBackupAndRestoreRefuseWhatIsNoFolderOfBackups(t *testing.T) {
	t.Parallel()
	in := private(t)
	assert.Contains(t, in.fail("backup", "s3://key:hush@bucket"), "goes into a folder")
	assert.Contains(t, in.fail("restore", t.TempDir()), "holds no finished backup")
	assert.Contains(t, in.fail("restore", filepath.Join(t.TempDir(), "x"), "--check"), "no such file")
	assert.Empty(t, glob(t, filepath.Join(in.flags[1], "*")))
}
