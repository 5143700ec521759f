// Package crawltest holds the tests that every crawler backend must pass, and a sink for more.
package crawltest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Pages maps a path to its content. A path's ending gives its type, and HTML is the usual one.
type Pages map[string]string

func (p Pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, found := p[r.URL.Path]
	if target, moved := strings.CutPrefix(body, "-> "); moved {
		http.Redirect(w, r, target, http.StatusFound)
		return
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(cmp.Or(path.Ext(r.URL.Path), ".html")))
	if !found {
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprint(w, body)
}

// With serves the pages, and one more path by a function.
func (p Pages) With(path string, handler http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", p)
	mux.Handle(path, handler)
	return mux
}

// Maker makes the backend under test.
type Maker func(outside.Config) crawl.Backend

// Rig runs a job on a backend that can reach only the test's own sites, and is its sink.
type Rig struct {
	Config outside.Config
	Job    crawl.Job
	// OnReport is called with each report, unless it is nil.
	OnReport func([]crawl.Result)

	// These hold all that was kept.
	Results []crawl.Result
	Records []Record
	Lines   []crawl.Line

	t       *testing.T
	maker   Maker
	journal []byte
}

// Record is one from an archive file. Status and Body are those of an HTTP message in it.
type Record struct {
	Type, URL, Body string
	Status          int
	// Heads are the fields of the record and of the message.
	Heads string
}

// New makes a rig whose job has no delay.
func New(t *testing.T, engine crawl.Engine, maker Maker) *Rig {
	r := &Rig{t: t, maker: maker, Job: crawl.Job{Name: "test", Settings: crawl.DefaultSettings()}}
	r.Config = outside.Config{Clock: clockwork.NewRealClock(), WorkDir: t.TempDir()}
	r.Job.Settings.Engine, r.Job.Settings.Delay = engine, 0
	return r
}

// Serve starts a site that may be reached, and gives its origin.
func (r *Rig) Serve(site http.Handler) string { return r.Allow(httptest.NewServer(site)) }

// Allow is Serve for a server that has been started.
func (r *Rig) Allow(server *httptest.Server) string {
	r.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.Config.Guard = r.Config.Guard.With(reach.Endpoint(server.Listener.Addr()))
	return server.URL
}

// Seed adds seeds with the scope of a prefix.
func (r *Rig) Seed(addresses ...string) {
	for _, address := range addresses {
		scope := weburl.Scope{Kind: weburl.Prefix, URL: weburl.MustParse(address)}
		r.Job.Seeds = append(r.Job.Seeds, scope)
	}
}

// Run enters a new backend, as a new worker would.
func (r *Rig) Run(ctx context.Context) error {
	job := r.Job
	if job.Checkpoint != nil {
		job.Journal = bytes.NewReader(r.journal)
	}
	return r.maker(r.Config).Run(ctx, job, r)
}

// Crawl runs the job to its end with more seeds, and gives the first result.
func (r *Rig) Crawl(seeds ...string) crawl.Result {
	r.t.Helper()
	r.Seed(seeds...)
	require.NoError(r.t, r.Run(r.t.Context()))
	return r.Results[0]
}

// Report implements crawl.Sink.
func (r *Rig) Report(_ context.Context, results []crawl.Result) {
	if r.OnReport != nil {
		r.OnReport(results)
	}
}

// Keep implements crawl.Sink. It fails on a file that is not sound.
func (r *Rig) Keep(_ context.Context, batch crawl.Batch) error {
	for _, file := range batch.Files {
		if err := r.readRecords(r.read(file)); err != nil {
			return err
		}
	}
	for line := range strings.Lines(string(r.read(batch.Log))) {
		r.Lines = append(r.Lines, crawl.ParseLine(line))
	}
	r.journal = append(r.journal, r.read(batch.Journal)...)
	r.Job.Checkpoint, r.Results = batch.Checkpoint, batch.Results
	return nil
}

func (r *Rig) read(file string) []byte {
	content, err := os.ReadFile(cmp.Or(file, os.DevNull))
	assert.NoError(r.t, err)
	return content
}

func (r *Rig) readRecords(file []byte) error {
	for records := warc.NewReader(bytes.NewReader(file), "a kept file", 0); ; {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		message, _ := record.ReadMessage()
		payload, _ := record.Payload(message)
		body, err := io.ReadAll(payload)
		if _, damage := records.Finish(); err != nil || damage != nil {
			return cmp.Or(err, damage)
		}
		r.Records = append(r.Records, Record{
			Type: record.Type(), URL: record.Target(), Body: string(body), Status: message.Status,
			Heads: fmt.Sprint(record.Header, message.Header),
		})
	}
}

// Captured lists the paths that a site has answered with 200, apart from robots.txt.
func (r *Rig) Captured(origin string) (paths []string) {
	for _, record := range r.Records {
		path, own := strings.CutPrefix(record.URL, origin)
		if own && record.Type == "response" && record.Status == http.StatusOK && path != robots.Path {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Last gives the latest reply or resource under an address, or zero.
func (r *Rig) Last(address string) (last Record) {
	for _, record := range r.Records {
		if record.URL == address && (record.Type == "response" || record.Type == "resource") {
			last = record
		}
	}
	return last
}

// Line gives the log's latest line on an address, or zero.
func (r *Rig) Line(address string) (last crawl.Line) {
	for _, line := range r.Lines {
		if line.URL == address {
			last = line
		}
	}
	return last
}

// Everything is all that was kept, as text to search.
func (r *Rig) Everything() string {
	return fmt.Sprint(r.Records, r.Lines, r.Results, string(r.journal), string(r.Job.Checkpoint))
}
