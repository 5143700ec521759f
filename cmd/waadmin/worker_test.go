package main

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
)

const chainLength = 12

// chain is pages that each link to the next.
type chain struct {
	address string
	// reached tells that a page is held back, and goOn lets it be sent.
	reached, goOn chan struct{}
	requests      [chainLength]atomic.Int32
}

// newChain holds back the first request for each page whose number is in gates.
func newChain(t *testing.T, gates ...int) *chain {
	c := &chain{reached: make(chan struct{}, len(gates)), goOn: make(chan struct{})}
	c.address = apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.URL.Path[1:])
		if c.requests[n].Add(1) == 1 && slices.Contains(gates, n) {
			c.reached <- struct{}{}
			select {
			case <-c.goOn:
			case <-r.Context().Done():
				return
			}
		}
		fmt.Fprintf(w, "<html><a href=/%d></a>", min(n+1, chainLength-1))
		// A page outgrows any buffer, so that a killed worker leaves a torn file.
		for range 10_000 {
			fmt.Fprintln(w, rand.Text())
		}
	}))
	return c
}

// fetched gives how often each page was asked for.
func (c *chain) fetched() (times []int32) {
	for i := range c.requests {
		times = append(times, c.requests[i].Load())
	}
	return times
}

func TestAHarvestOutlivesAStoppedAndAKilledWorkerWithEachDocumentOnce(t *testing.T) {
	t.Parallel()
	in, databaseURL := onServer(t)
	h := startHarvest(in, databaseURL, 4, 8)

	stopped := in.start("worker")
	<-h.site.reached
	stopped.stop()
	killed := in.start("worker")
	<-h.site.reached
	killed.kill()
	require.Equal(t, 4, h.count("captures"), "the graceful stop stored what it had")

	h.lapseLeases()
	assert.Contains(
		t, in.run("", "harvest", "run", "Chain", "--wait"),
		"Run 1 is finished.\n"+h.site.address+": 12 documents",
	)
	h.checkWhole()
}
