//go:build interop

package interop

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

// harvestOnTwoMachines has processes that share a database and a bucket, and no folder.
func harvestOnTwoMachines(t *testing.T, bucket string) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute) // Ends a test that hangs.
	t.Cleanup(cancel)
	database := pgtest.URL(t)
	machine := func(args ...string) *exec.Cmd {
		disk := t.TempDir()
		command := exec.CommandContext(ctx, os.Getenv("WAADMIN_INTEROP_BINARY"), append(args,
			"--data", disk, "--database-url", database, "--store", bucket, "--log-level", "warn")...)
		command.Dir, command.Stderr = disk, t.Output()
		command.Env = append(os.Environ(), "HOME="+disk, "TMPDIR="+disk)
		return command
	}
	say := func(args ...string) string {
		out, err := machine(args...).Output()
		require.NoError(t, err, "%v: %s", args, out)
		return string(out)
	}
	// A job takes 25 sites that are new to the archive.
	sites := sitesThatAwaitTwoCrawlers(t, 26)
	say("harvest", "create", "All", "--delay", "0",
		"--seeds", apptest.WriteFile(t, "seeds.txt", strings.Join(sites, "\n")))
	require.JSONEq(t, `{"seeds": 26, "jobs": 2}`, say("harvest", "plan", "All", "--json"))

	var workers []*exec.Cmd
	for _, name := range []string{"first", "second"} {
		worker := machine("worker", "--crawls", "1", "--user-agent", name, "--chromium", "none")
		require.NoError(t, worker.Start())
		workers = append(workers, worker)
	}
	say("harvest", "run", "All")
	// With --wait it would take a job itself, so the end is read from the database.
	awaitEndOfRuns(t, database)
	for _, worker := range workers {
		require.NoError(t, worker.Process.Signal(syscall.SIGTERM))
		require.NoError(t, worker.Wait())
		require.NoError(t, os.RemoveAll(worker.Dir))
	}

	port := freePort(t)
	daemon(t, machine("serve", "--listen", "127.0.0.1:0", "--portal-listen", "127.0.0.1:0",
		"--replay-listen", "127.0.0.1:"+port, "--reading-room", "127.0.0.0/8", "--chromium", "none"))
	awaitPort(t, port)
	reader, pagesOf := apptest.NewClient(t), map[string]int{}
	for _, site := range sites {
		reply := reader.Follow("http://127.0.0.1:" + port + "/web/2100id_/" + site + "about")
		require.Equal(t, http.StatusOK, reply.Status)
		crawler, address, _ := strings.Cut(reply.Body, " fetched ")
		assert.Equal(t, site+`about <a href="/about">About</a>`, address)
		pagesOf[crawler]++
	}
	assert.ElementsMatch(t, []int{25, 1}, []int{pagesOf["first"], pagesOf["second"]})
	t.Log(say("verify"))
}

// sitesThatAwaitTwoCrawlers answer nobody until a second crawler has come. Each page names its own.
func sitesThatAwaitTwoCrawlers(t *testing.T, count int) (addresses []string) {
	var crawlers sync.Map
	both := make(chan struct{})
	meet := sync.OnceFunc(func() { close(both) })
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, _, _ := strings.Cut(r.UserAgent(), " ")
		if first, _ := crawlers.LoadOrStore("first", name); first != name {
			meet()
		}
		select {
		case <-both:
		case <-r.Context().Done():
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `%s fetched http://%s%s <a href="/about">About</a>`, name, r.Host, r.URL.Path)
	})
	for i := range count {
		own := fmt.Sprintf("127.0.1.%d:0", i+1)
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", own)
		require.NoError(t, err)
		server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: site}}
		server.Start()
		t.Cleanup(server.Close)
		addresses = append(addresses, server.URL+"/")
	}
	return addresses
}

func awaitEndOfRuns(t *testing.T, database string) {
	conn, err := pgx.Connect(t.Context(), database)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	apptest.Await(t, "the run did not finish", func() (finished bool) {
		const query = "SELECT bool_and(state = 'finished') FROM runs"
		return conn.QueryRow(t.Context(), query).Scan(&finished) == nil && finished
	})
}
