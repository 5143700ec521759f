package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// harvest is a run of a chain, and a view of what it leaves.
type harvest struct {
	t    *testing.T
	site *chain
	data string
	pool *pgxpool.Pool
}

func startHarvest(in installation, databaseURL string, gates ...int) harvest {
	t := in.t
	pool, err := pgxpool.New(t.Context(), databaseURL)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	h := harvest{t, newChain(t, gates...), in.flags[slices.Index(in.flags, "--data")+1], pool}
	in.run("", "harvest", "create", "Chain",
		"--seeds", in.file(h.site.address), "--delay", "0", "--robots", "ignore")
	require.Equal(t, "Run 1 is queued.\n", in.run("", "harvest", "run", "Chain"))
	return h
}

func (p process) kill() {
	p.t.Helper()
	require.NoError(p.t, p.Process.Kill())
	require.Error(p.t, p.Wait())
}

func (h harvest) exec(statement string, args ...any) {
	h.t.Helper()
	_, err := h.pool.Exec(h.t.Context(), statement, args...)
	require.NoError(h.t, err)
}

func (h harvest) count(rows string) (n int) {
	h.t.Helper()
	require.NoError(h.t, h.pool.QueryRow(h.t.Context(), "SELECT count(*) FROM "+rows).Scan(&n))
	return n
}

// await returns once there is such a row.
func (h harvest) await(rows string) {
	h.t.Helper()
	require.Eventually(h.t, func() (found bool) {
		err := h.pool.QueryRow(h.t.Context(), "SELECT EXISTS (SELECT FROM "+rows+")").Scan(&found)
		return err == nil && found
	}, 2*time.Minute, 50*time.Millisecond, rows)
}

// checkpoint has the job store what it has and start again, which a change of the settings
// does at once and the crawler by itself only each minute.
func (h harvest) checkpoint() { h.exec("UPDATE harvest_settings SET version = version + 1") }

// lapseLeases stands in for the half minute after a worker's death.
func (h harvest) lapseLeases() {
	h.exec("UPDATE crawl_jobs SET lease_until = lease_until - interval '1 minute'")
	h.exec("UPDATE river_job SET attempted_at = attempted_at - interval '1 minute'")
	h.exec("DELETE FROM river_leader")
}

// checkWhole waits for the run's end, and finds each page once in the figures,
// in the index and in the stored files.
func (h harvest) checkWhole() {
	h.t.Helper()
	h.await("runs WHERE finished_at IS NOT NULL")
	assert.Equal(h.t, 1, h.count("runs WHERE state = 'finished'"))
	whole := fmt.Sprintf("documents = %d AND failed = 0", chainLength)
	assert.Equal(h.t, 1, h.count("results WHERE stop = 'finished' AND "+whole))
	assert.Equal(h.t, 1, h.count("crawl_jobs WHERE "+whole))
	assert.Equal(h.t, chainLength, h.count("captures"))
	assert.Equal(h.t, chainLength, h.count("(SELECT DISTINCT url FROM captures) c"))

	var pages []string
	for name := range h.storedFiles() {
		if strings.HasSuffix(name, ".warc.gz") {
			pages = append(pages, responses(h.t, filepath.Join(h.data, "files", name))...)
		}
	}
	assert.Len(h.t, pages, chainLength)
	assert.Len(h.t, slices.Compact(slices.Sorted(slices.Values(pages))), chainLength)
}

// storedFiles gives the SHA-256 of each file in the store, which must be as the database has it.
func (h harvest) storedFiles() map[string]string {
	h.t.Helper()
	known, stored := map[string]string{}, map[string]string{}
	var name, sum string
	rows, _ := h.pool.Query(h.t.Context(), `SELECT name, sha256
		FROM archive_files JOIN run_files ON file_id = id WHERE problems = 0`)
	_, err := pgx.ForEachRow(rows, []any{&name, &sum}, func() error {
		known[name] = sum
		return nil
	})
	require.NoError(h.t, err)
	entries, err := os.ReadDir(filepath.Join(h.data, "files"))
	require.NoError(h.t, err)
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(h.data, "files", entry.Name()))
		require.NoError(h.t, err)
		stored[entry.Name()] = fmt.Sprintf("%x", sha256.Sum256(content))
	}
	require.Equal(h.t, known, stored)
	return stored
}

// responses reads a WARC file to its end, and gives the address of each response.
func responses(t *testing.T, path string) (addresses []string) {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	for records := warc.NewReader(file, path, 0); ; {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return addresses
		}
		require.NoError(t, err)
		if record.Type() == "response" || record.Type() == "revisit" {
			addresses = append(addresses, record.Header.Get("WARC-Target-URI"))
		}
		_, err = records.Finish()
		require.NoError(t, err)
	}
}
