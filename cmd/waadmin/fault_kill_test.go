package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnotherWorkerTakesAKilledOnesJobOnFromItsCheckpoint(t *testing.T) {
	t.Parallel()
	in, databaseURL := onServer(t)
	h := startHarvest(in, databaseURL, 4, 8)
	killed := in.start("worker")
	<-h.site.reached
	h.checkpoint()
	<-h.site.reached
	killed.kill()

	finished := h.storedFiles()
	require.Equal(t, 4, h.count("captures"))
	torn := filepath.Join(h.data, "work", "*", "*.warc*")
	require.Len(t, glob(t, torn), 1, "the worker died in the middle of a file")

	h.lapseLeases()
	in.start("worker")
	h.checkWhole()
	assert.Subset(t, h.storedFiles(), finished)
	assert.Equal(t, []int32{1, 1, 1, 1, 3, 2, 2, 2, 2, 1, 1, 1}, h.site.fetched(),
		"only what came after the checkpoint is fetched again")
	assert.Empty(t, glob(t, torn))
}

func TestAJobGoesOnWhoseWorkerWasKilledBeforeItHadALease(t *testing.T) {
	t.Parallel()
	in, databaseURL := onServer(t)
	h := startHarvest(in, databaseURL)
	claims, err := h.pool.Begin(t.Context())
	require.NoError(t, err)
	_, err = claims.Exec(t.Context(), "SELECT pg_advisory_xact_lock(hashtext('claims'))")
	require.NoError(t, err)

	killed := in.start("worker")
	h.await("river_job WHERE queue = 'crawl' AND state = 'running'")
	killed.kill()
	require.NoError(t, claims.Rollback(t.Context()))

	h.lapseLeases()
	in.start("worker")
	h.checkWhole()
}

func glob(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	return paths
}
