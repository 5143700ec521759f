package harvests_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/harvests"
)

// changingSite counts the bodies that it sends, and answers conditional requests.
type changingSite struct {
	mu    sync.Mutex
	pages map[string]string
	sent  int
}

func (s *changingSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	body, found := s.pages[r.URL.Path]
	tag := strconv.Quote(warc.Digest([]byte(body)))
	switch {
	case !found:
		w.WriteHeader(http.StatusNotFound)
	case r.Header.Get("If-None-Match") == tag:
		w.WriteHeader(http.StatusNotModified)
	default:
		s.sent++
		w.Header().Set("ETag", tag)
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, body)
	}
}

// set changes a page, and gives how many bodies were sent since the last call.
func (s *changingSite) set(path, body string) (sent int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[path], sent, s.sent = body, s.sent, 0
	return sent
}

// harvestsOf gives a function that makes one more run over a site.
func (f fixture) harvestsOf(address string) func() harvests.Run {
	f.StartWorkers()
	id := f.define(func(in *harvests.Definition) { in.Preset = 1 }, address)
	return func() harvests.Run { return f.AwaitRun(f.start(id).ID, harvests.Run.Over) }
}

func TestAPayloadThatTheArchiveHoldsBecomesARevisitUnderAnyAddress(t *testing.T) {
	t.Parallel()
	f := fixture{Env: apptest.New(t), t: t}
	large := strings.Repeat("chunked, since it is long. ", 500)
	site := &changingSite{pages: map[string]string{
		"/": `<a href="/a">`, "/a": large + `<a href="/b">`, "/b": large + `<a href="/b">`,
	}}
	address := apptest.Website(t, site)
	harvest := f.harvestsOf(address)
	first := harvest()
	assert.EqualValues(t, 1, first.Revisits, "/b is /a")

	site.set("/moved", site.pages["/a"])
	site.set("/", `<a href="/moved">`)
	second := harvest()
	assert.EqualValues(t, 3, second.Documents)
	assert.EqualValues(t, 2, second.Revisits)
	assert.EqualValues(t, 2*len(site.pages["/a"]), second.Saved)
	assert.Equal(t, site.pages["/a"], f.Body(address+"moved"))
}

func TestConditionalRequestsSkipUnchangedFilesAndStillFollowTheirLinks(t *testing.T) {
	t.Parallel()
	f := fixture{Env: apptest.New(t), t: t}
	site := &changingSite{
		pages: map[string]string{"/": `<a href="/a">`, "/a": `<a href="/b">`, "/b": "old"},
	}
	address := apptest.Website(t, site)
	harvest := f.harvestsOf(address)
	harvest()
	harvest()
	assert.Equal(t, 6, site.set("/b", "new"), "without the preset's consent")

	f.preset(func(p *harvests.PresetDetails) { p.Conditional = true })
	for _, sent := range []int{1, 0} {
		run := harvest()
		assert.EqualValues(t, 3, run.Documents)
		assert.EqualValues(t, 3-sent, run.Revisits)
		assert.Equal(t, sent, site.set("/b", "new"))
		assert.Equal(t, `<a href="/b">`, f.Body(address+"a"))
		assert.Equal(t, "new", f.Body(address+"b"))
	}

	lost, err := filepath.Glob(filepath.Join(f.Config.Store, "run1-*.warc.gz"))
	require.NoError(t, err)
	require.NoError(t, os.Remove(lost[0]))
	assert.EqualValues(t, 1, harvest().Revisits, "what is lost is stored again")
	assert.Equal(t, `<a href="/b">`, f.Body(address+"a"))
}
