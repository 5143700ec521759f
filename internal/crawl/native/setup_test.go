package native_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/weburl"
)

// pages maps a path to its HTML, to its CSS, or to "-> target" for a redirect.
type pages map[string]string

func (p pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, found := p[r.URL.Path]
	if target, moved := strings.CutPrefix(body, "-> "); moved {
		http.Redirect(w, r, target, http.StatusFound)
		return
	}
	w.Header().Set("Content-Type", "text/html")
	if ending := path.Ext(r.URL.Path); ending == ".css" || ending == ".xml" {
		w.Header().Set("Content-Type", "text/"+ending[1:])
	}
	if !found {
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprint(w, body)
}

// site is a server that notes what it is asked for, apart from robots.txt and sitemap.xml.
type site struct {
	*httptest.Server
	mu    sync.Mutex
	paths []string
}

func (s *site) asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.paths)
}

// rig is a crawler that can reach only the test's own sites, and is its sink.
type rig struct {
	t      *testing.T
	clock  *clockwork.FakeClock
	config native.Config
	job    crawl.Job

	onReport func([]crawl.Result)
	onKeep   func() error
	files    []string
	archive  string
	log      string
	journal  []byte
	results  []crawl.Result
}

func setup(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	return newRig(t)
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := &rig{t: t, clock: clockwork.NewFakeClock()}
	r.config = native.Config{Clock: r.clock, WorkDir: t.TempDir()}
	r.job = crawl.Job{Name: "test", Settings: crawl.DefaultSettings()}
	r.job.Settings.Delay = 0
	r.onReport, r.onKeep = func([]crawl.Result) {}, func() error { return nil }
	return r
}

func (r *rig) serve(handler http.Handler) *site { return r.serveWith(httptest.NewServer, handler) }

func (r *rig) serveWith(start func(http.Handler) *httptest.Server, handler http.Handler) *site {
	s := &site{}
	s.Server = start(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if !isOnSpec(req.URL.Path) {
			s.mu.Lock()
			s.paths = append(s.paths, req.URL.RequestURI())
			s.mu.Unlock()
		}
		handler.ServeHTTP(w, req)
	}))
	r.t.Cleanup(s.Close)
	r.config.Guard = r.config.Guard.With(netip.MustParseAddrPort(s.Listener.Addr().String()))
	return s
}

// with serves p, but one of its paths by a function.
func (p pages) with(path string, handler http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == path {
			handler(w, r)
		} else {
			p.ServeHTTP(w, r)
		}
	})
}

func (r *rig) seed(kind weburl.ScopeKind, address string) {
	r.job.Seeds = append(r.job.Seeds, weburl.Scope{Kind: kind, URL: weburl.MustParse(address)})
}

func (r *rig) run(ctx context.Context) error { return r.runOn(ctx, native.New(r.config)) }

func (r *rig) runOn(ctx context.Context, crawler *native.Crawler) error {
	job := r.job
	if r.journal != nil {
		job.Journal = bytes.NewReader(r.journal)
	}
	return crawler.Run(ctx, job, r)
}

func (r *rig) start(ctx context.Context) <-chan error {
	done := make(chan error, 1)
	go func() { done <- r.run(ctx) }()
	return done
}

func (r *rig) stops() (stops []crawl.Stop) {
	for _, result := range r.results {
		stops = append(stops, result.Stop)
	}
	return stops
}

// crawl runs the job to its end with more seeds, and returns the first result.
func (r *rig) crawl(prefixes ...string) crawl.Result {
	r.t.Helper()
	for _, address := range prefixes {
		r.seed(weburl.Prefix, address)
	}
	require.NoError(r.t, r.run(r.t.Context()))
	return r.results[0]
}

func (r *rig) Report(_ context.Context, results []crawl.Result) { r.onReport(results) }

func (r *rig) Keep(ctx context.Context, batch crawl.Batch) error {
	assert.NoError(r.t, ctx.Err())
	if err := r.onKeep(); err != nil {
		return err
	}
	for _, path := range batch.Files {
		zip, err := gzip.NewReader(bytes.NewReader(r.read(path)))
		require.NoError(r.t, err)
		records, err := io.ReadAll(zip)
		require.NoError(r.t, err)
		r.files, r.archive = append(r.files, path), r.archive+string(records)
	}
	r.log += string(r.read(batch.Log))
	r.journal = append(r.journal, r.read(batch.Journal)...)
	r.job.Checkpoint, r.results = batch.Checkpoint, batch.Results
	return nil
}

func (r *rig) read(path string) []byte {
	content, err := os.ReadFile(path)
	require.NoError(r.t, err)
	return content
}

var responseRecord = regexp.MustCompile(
	`WARC-Type: response\r\n(?:.+\n)*?WARC-Target-URI: https?://[^/]+(\S+)`)

// captured lists the paths in the files kept, apart from robots.txt and sitemap.xml.
func (r *rig) captured() (paths []string) {
	for _, match := range responseRecord.FindAllStringSubmatch(r.archive, -1) {
		if !isOnSpec(match[1]) {
			paths = append(paths, match[1])
		}
	}
	return paths
}

func isOnSpec(path string) bool { return path == "/robots.txt" || path == "/sitemap.xml" }

func list(paths string) []string { return strings.Fields(paths) }
