package browsertrix_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The test binary stands in for Browsertrix Crawler 1.14. It has no browser, and copies the
// crawler's settings, log lines, files and exit codes from its source.
const standInWord = "stand-in"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == standInWord {
		os.Exit(runStandIn(os.Args[len(os.Args)-1]))
	}
	m.Run()
}

type standIn struct {
	Seeds []struct {
		URL              string
		Include, Exclude []string
		Depth            int
	}
	Cwd, Collection, ProxyServer, UserAgent, Profile string
	PageLimit                                        int
	UseRobots                                        bool
	CustomBehaviors                                  []string
	State                                            struct {
		Queued   []queued `json:"queued"`
		Finished []string `json:"finished"`
	}

	client  *http.Client
	rules   robots.Rules
	atLimit bool
}

type queued struct {
	URL   string `json:"url"`
	Depth int    `json:"depth"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func runStandIn(configFile string) (code int) {
	stopped, cancel := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer cancel()
	var s standIn
	must(0, json.Unmarshal(must(os.ReadFile(configFile)), &s))
	s.client = &http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyURL(must(url.Parse(s.ProxyServer)))},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if s.State.Finished == nil {
		s.State.Queued = []queued{{URL: s.Seeds[0].URL}}
	}
	if file := must(weburl.MustParse(s.Seeds[0].URL).Resolve(robots.Path)); s.UseRobots {
		if reply, body, err := s.get(stopped, file.String()); err == nil {
			s.rules = robots.ForReply(reply.StatusCode, body, "waadmin")
		}
	}
	for len(s.State.Queued) > 0 && code == 0 {
		next := s.State.Queued[0]
		if code = s.visit(stopped, next); code == 0 {
			s.State.Queued, s.State.Finished = s.State.Queued[1:], append(s.State.Finished, next.URL)
		}
		s.log("info", "crawlStatus", "Crawl statistics", map[string]any{
			"crawled": len(s.State.Finished), "total": len(s.State.Finished) + len(s.State.Queued),
			"limit": map[string]any{"max": s.PageLimit, "hit": s.atLimit},
		})
	}
	s.add("crawls/crawl-1.yaml", string(must(json.Marshal(map[string]any{"state": s.State}))))
	return code
}

func (s *standIn) log(level, topic, message string, details any) {
	fmt.Println(string(must(json.Marshal(map[string]any{
		"logLevel": level, "context": topic, "message": message, "details": details,
	}))))
}

func (s *standIn) add(name, content string) {
	path := filepath.Join(s.Cwd, "collections", s.Collection, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	file := must(os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600))
	defer file.Close()
	must(file.WriteString(content))
}

func (s *standIn) skip(address, reason string) {
	s.add("reports/skippedPages.jsonl", fmt.Sprintf("{\"url\":%q,\"reason\":%q}\n", address, reason))
}

// get takes all that a profile's file holds for its cookie.
// answer is the head of a reply, and the header that was sent for it.
type answer struct {
	StatusCode    int
	Status        string
	Header, Asked http.Header
}

func (s *standIn) get(ctx context.Context, address string) (answer, []byte, error) {
	request := must(http.NewRequestWithContext(ctx, http.MethodGet, address, nil))
	if request.Header.Set("User-Agent", s.UserAgent); s.Profile != "" {
		request.Header.Set("Cookie", string(must(os.ReadFile(s.Profile))))
	}
	for _, file := range s.CustomBehaviors {
		request.Header.Add("Behaviour", filepath.Ext(file)+" "+string(must(os.ReadFile(file))))
	}
	reply, err := s.client.Do(request)
	if err != nil {
		return answer{}, nil, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	return answer{reply.StatusCode, reply.Status, reply.Header, request.Header}, body, err
}

func (s *standIn) record(
	ctx context.Context, address, page, kind string,
) (answer, []byte, error) {
	reply, body, err := s.get(ctx, address)
	if err != nil {
		return answer{}, nil, err
	}
	var asked, answered strings.Builder
	must(0, errors.Join(reply.Asked.Write(&asked), reply.Header.Write(&answered)))
	fields := []string{"WARC-Page-ID: " + page, "WARC-Resource-Type: " + kind}
	head := "HTTP/1.1 " + reply.Status + "\r\n" + answered.String() + "\r\n"
	s.add("archive/rec-0.warc.gz", warctest.Gzip(
		warctest.Record("response", address, head+string(body), fields...),
		warctest.Record("request", address, "GET / HTTP/1.1\r\n"+asked.String()+"\r\n", fields...),
	))
	return reply, body, nil
}

func matches(patterns []string, address string) bool {
	return slices.ContainsFunc(patterns, func(p string) bool {
		return regexp.MustCompile(p).MatchString(address)
	})
}

// visit gives the code to exit with, or 0 to go on. A site can ask for one in a header.
func (s *standIn) visit(ctx context.Context, page queued) int {
	u := weburl.MustParse(page.URL)
	if matches(s.Seeds[0].Exclude, page.URL) {
		return 0
	} else if !s.rules.Allows(u.RequestURI()) {
		s.skip(page.URL, "robotsTxt")
		return 0
	}
	reply, body, err := s.record(ctx, page.URL, page.URL, "document")
	for err == nil && reply.Header.Get("Location") != "" {
		u = must(u.Resolve(reply.Header.Get("Location")))
		reply, body, err = s.record(ctx, u.String(), page.URL, "document")
	}
	if ctx.Err() != nil {
		return 11
	} else if err != nil {
		s.log("error", "pageStatus", "Page Load Failed: retry limit reached",
			map[string]any{"page": page.URL})
		return 0
	}
	if code, _ := strconv.Atoi(reply.Header.Get("Exit")); code != 0 {
		s.log("fatal", "general", "Told to quit", nil)
		return code
	}
	s.add("archive/text.warc.gz",
		warctest.Gzip(warctest.Record("resource", warc.TextPrefix+u.String(), string(body))))
	for _, link := range links.Find(links.Document{URL: u, ContentType: "text/html", Body: body}) {
		if link.Kind == links.Embed {
			_, _, _ = s.record(ctx, link.URL.String(), page.URL, "image")
		} else {
			s.queue(queued{link.URL.String(), page.Depth + 1})
		}
	}
	return 0
}

func (s *standIn) queue(page queued) {
	switch seed := s.Seeds[0]; {
	case slices.Contains(s.State.Finished, page.URL):
	case !matches(seed.Include, page.URL) || matches(seed.Exclude, page.URL) ||
		page.Depth > seed.Depth:
		s.skip(page.URL, "outOfScope")
	case len(s.State.Finished)+len(s.State.Queued) >= s.PageLimit:
		s.atLimit = true
		s.skip(page.URL, "pageLimit")
	default:
		s.State.Queued = append(s.State.Queued, page)
	}
}
