package native_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
)

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
func abort(http.ResponseWriter, *http.Request)    { panic(http.ErrAbortHandler) }

func flood(w http.ResponseWriter, _ *http.Request) {
	for err := error(nil); err == nil; {
		_, err = w.Write(make([]byte, 4096))
	}
}

func (r *rig) beImpatient() {
	r.config.Patience = wire.DefaultPatience()
	r.config.Patience.Silence = 50 * time.Millisecond
}

// unlisted starts a server that the rig's guard does not allow.
func unlisted(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a refused address was dialled")
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestABadSeedEndsAsAResultThatSaysSo(t *testing.T) {
	t.Parallel()
	serving := func(h http.Handler) func(*rig) string {
		return func(r *rig) string { return r.serve(h).URL }
	}
	everDeeper := http.RedirectHandler("a/", http.StatusFound)
	for detail, c := range map[string]struct {
		stop  crawl.Stop
		start func(*rig) string
	}{
		"connection refused": {crawl.Unreachable, func(r *rig) string {
			s := r.serve(pages{})
			s.Close()
			return s.URL
		}},
		"no answer in time": {crawl.Unreachable, func(r *rig) string {
			r.beImpatient()
			return r.serve(http.HandlerFunc(hang)).URL
		}},
		"outside the allowed": {crawl.PrivateAddress, func(r *rig) string { return unlisted(r.t) }},
		"redirects to http": {crawl.PrivateAddress, func(r *rig) string {
			return r.serve(http.RedirectHandler(unlisted(r.t), http.StatusFound)).URL
		}},
		"closed without a reply": {crawl.Unreachable, serving(pages{}.with("/", abort))},
		"status 404":             {crawl.SeedError, serving(pages{})},
		"no web address":         {crawl.SeedError, serving(pages{"/": "-> mailto:a@b"})},
		"never end":              {crawl.SeedError, serving(pages{"/": "-> /a", "/a": "-> /"})},
		"that never end":         {crawl.SeedError, serving(everDeeper)},
		"2000000 bytes":          {crawl.Truncated, serving(pages{}.with("/", flood))},
	} {
		t.Run(detail, func(t *testing.T) {
			r := setup(t)
			r.job.Settings.MaxFileBytes = 2_000_000
			result := r.crawl(c.start(r))
			assert.Equal(t, c.stop, result.Stop)
			assert.Contains(t, result.Detail, detail)
			assert.Equal(t, c.stop == crawl.Truncated, strings.Contains(r.archive, "WARC-Truncated"))
		})
	}
}

func TestAnEmbedAtARefusedAddressIsAFailure(t *testing.T) {
	r := setup(t)
	image := unlisted(t) + "/i"
	result := r.crawl(r.serve(pages{"/": "<img src=" + image + ">"}).URL)
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Equal(t, []crawl.Failure{{URL: image, Cause: crawl.CausePrivate}}, result.Failures)
}

func TestABrokenReplyIsFetchedAgainAndRecordedOnce(t *testing.T) {
	r := setup(t)
	var tries atomic.Int32
	s := r.serve(pages{}.with("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "4")
		fmt.Fprint(w, strings.Repeat("ab", int(tries.Add(1))))
	}))
	result := r.crawl(s.URL)
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.EqualValues(t, 4, result.Bytes)
	assert.Equal(t, list("/"), r.captured())
}

func TestAServerThatDiesOnTheWayIsGivenUp(t *testing.T) {
	r := setup(t)
	var s *site
	s = r.serve(pages{}.with("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Connection", "close")
		assert.NoError(t, s.Listener.Close())
		for i := range 100 {
			fmt.Fprintf(w, "<a href=%d>", i)
		}
	}))
	result := r.crawl(s.URL)
	assert.Equal(t, crawl.Unreachable, result.Stop)
	assert.Contains(t, result.Detail, "stopped answering")
	assert.EqualValues(t, 100, result.Failed)
	assert.Len(t, result.Failures, crawl.MaxFailures)
}
