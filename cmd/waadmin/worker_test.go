package main

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
)

const chainLength = 12

// chain is pages that each link to the next. It holds back each page whose
// number is in gates once, and tells the test so.
func chain(t *testing.T, gates ...int) (address string, reached <-chan int) {
	held := make(chan int, len(gates))
	var once sync.Map
	address = apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.URL.Path[1:])
		if _, again := once.LoadOrStore(n, true); !again && slices.Contains(gates, n) {
			held <- n
			<-r.Context().Done()
			return
		}
		fmt.Fprintf(w, "<html><a href=/%d>", min(n+1, chainLength-1))
	}))
	return address, held
}

func TestAHarvestOutlivesAStoppedAndAKilledWorkerWithEachDocumentOnce(t *testing.T) {
	t.Parallel()
	in, databaseURL := onServer(t)
	site, reached := chain(t, 4, 8)
	in.run(
		"", "harvest", "create", "Chain", "--seeds", in.file(site), "--delay", "0", "--robots",
		"ignore",
	)
	assert.Equal(t, "Run 1 is queued.\n", in.run("", "harvest", "run", "Chain"))

	stopped := in.start("worker")
	<-reached
	stopped.stop()
	killed := in.start("worker")
	<-reached
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())

	database, err := pgx.Connect(t.Context(), databaseURL)
	require.NoError(t, err)
	defer database.Close(t.Context())
	count := func() (captures, distinct int) {
		row := database.QueryRow(t.Context(), "SELECT count(*), count(DISTINCT url) FROM captures")
		require.NoError(t, row.Scan(&captures, &distinct))
		return captures, distinct
	}
	kept, _ := count()
	assert.Equal(t, 4, kept, "the graceful stop stored what it had")

	// This stands in for the half minute in which the dead worker's lease lapses.
	_, err = database.Exec(
		t.Context(), "UPDATE crawl_jobs SET lease_until = now() - interval '1 second'",
	)
	require.NoError(t, err)
	assert.Contains(
		t, in.run("", "harvest", "run", "Chain", "--wait"),
		"Run 1 is finished.\n"+site+": 12 documents",
	)
	captures, distinct := count()
	assert.Equal(t, [2]int{chainLength, chainLength}, [2]int{captures, distinct})
}
