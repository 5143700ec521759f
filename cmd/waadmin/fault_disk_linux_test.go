package main

import (
	"encoding/json"
	"net/http"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/system/disk"
)

// ballast takes real space without writing to it. The limit lies halfway through that space,
// so what others write or remove meanwhile is far too little to cross it.
type ballast struct {
	t           *testing.T
	file        *os.File
	size, limit int64
}

func newBallast(t *testing.T) ballast {
	// Only another run's ballast would be enough, so they take turns.
	turn, err := os.Open(os.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, turn.Close()) })
	require.NoError(t, unix.Flock(int(turn.Fd()), unix.LOCK_EX))

	file, err := os.CreateTemp(t.TempDir(), "ballast")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, file.Close()) })
	// Without a name, its space comes back however the test ends.
	require.NoError(t, os.Remove(file.Name()))
	free, err := disk.Free(t.TempDir())
	require.NoError(t, err)
	size := min(free/4, 8e9)
	return ballast{t, file, size, free - size/2}
}

func (b ballast) load() { require.NoError(b.t, unix.Fallocate(int(b.file.Fd()), 0, 0, b.size)) }

func (b ballast) drop() { require.NoError(b.t, b.file.Truncate(0)) }

func (h harvest) listenAsOperator() <-chan harvests.Event {
	events := make(chan harvests.Event, 16)
	webhook := apptest.Website(h.t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var event harvests.Event
		assert.NoError(h.t, json.NewDecoder(r.Body).Decode(&event))
		events <- event
	}))
	h.exec("UPDATE harvest_settings SET webhook_url = $1, emails = 'op@library.example'", webhook)
	return events
}

func TestLowDiskPausesTheWorkAndTellsTheOperatorUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	in, databaseURL := onServer(t)
	h := startHarvest(in, databaseURL, 4)
	events, ballast := h.listenAsOperator(), newBallast(t)
	in.start("worker", "--min-free-mb", strconv.FormatInt(ballast.limit/1e6, 10))
	<-h.site.reached

	ballast.load()
	h.await("low_disks")
	low := <-events
	require.Equal(t, "disk.low", low.Name)
	assert.Equal(t, h.data, low.Disk.Folder)
	assert.Less(t, low.Disk.Free, ballast.limit)
	assert.Equal(t, 1, h.count("mail WHERE body LIKE '%"+h.data+"%'"))
	h.await("river_job WHERE queue = 'crawl' AND state = 'scheduled'")
	assert.Equal(t, 1, h.count("crawl_jobs WHERE lease_until IS NULL AND failures = 0"))
	assert.Equal(t, 4, h.count("captures"), "the pause stored what there was")
	assert.Equal(t, []int32{1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0}, h.site.fetched())

	ballast.drop()
	// This stands in for the quarter of a minute between two looks at the disk.
	h.exec("UPDATE river_job SET scheduled_at = now() WHERE state = 'scheduled'")
	h.checkWhole()
	later := []string{(<-events).Name, (<-events).Name}
	assert.ElementsMatch(t, []string{"disk.ok", "run.finished"}, later)
	assert.Equal(t, 3, h.count("mail"))
	assert.Zero(t, h.count("low_disks"))
}
