package web

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/a-h/templ"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
)

// limited is a site that admits the user whom "?user=" names, and whose errors show their keys.
func limited(limits Limits) (*Router, *clockwork.FakeClock) {
	clock := clockwork.NewFakeClock()
	return NewRouter(Config{
		Clock: calendar.Clock{Clock: clock, Zone: time.UTC}, Log: slog.New(slog.DiscardHandler),
		Limits: limits, ReadingRoom: []netip.Prefix{netip.MustParsePrefix("198.51.100.0/24")},
	}, Site{
		Trouble: func(key string) templ.Component { return templ.Raw(key) },
		Admit: func(c Context, _ accounts.Permission, next Handler) error {
			if err := c.Identify(accounts.User{ID: c.Number("user")}); err != nil {
				return err
			}
			return next(c)
		},
	}), clock
}

func answer(r *Router, req *http.Request) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	r.ServeHTTP(reply, req)
	return reply
}

func TestEachClientHasItsOwnRate(t *testing.T) {
	t.Parallel()
	r, clock := limited(Limits{PerMinute: 6})
	ok := func(c Context) error { return c.NoContent(http.StatusOK) }
	r.Get("/open", Anyone, ok)
	r.Get("/desk", accounts.View, ok)
	r.Mount("/api", ok)
	get := func(from, path string) *httptest.ResponseRecorder {
		req := httptest.NewRequest(http.MethodGet, path, nil)
		req.RemoteAddr = net.JoinHostPort(from, "1")
		return answer(r, req)
	}
	passed := func(from, path string) (n int) {
		for n < 100 && get(from, path).Code == http.StatusOK {
			n++
		}
		return n
	}
	assert.Equal(t, 6, passed("192.0.2.1", "/desk?user=1"))
	assert.Equal(t, 6, passed("192.0.2.1", "/desk?user=2"), "a colleague at the same address")
	assert.Equal(t, 0, passed("192.0.2.2", "/desk?user=1"), "the same user elsewhere")
	assert.Equal(t, 6, passed("192.0.2.1", "/open"))
	assert.Equal(t, 60, passed("198.51.100.1", "/open"), "the reading room")
	assert.Equal(t, 6, passed("2001:db8::1", "/api/v1/x"))
	assert.Equal(t, 0, passed("2001:db8::2", "/open"), "one block of IPv6 is one client")
	assert.Equal(t, 100, passed("192.0.2.1", "/_wa/static/app.js"))

	page, program := get("192.0.2.1", "/open"), get("192.0.2.1", "/api/v1/x")
	assert.Equal(t, "trouble.too_fast", page.Body.String())
	assert.Equal(t, "application/problem+json", program.Header().Get("Content-Type"))
	assert.Contains(t, program.Body.String(), `"status":429`)
	for _, reply := range []*httptest.ResponseRecorder{page, program} {
		assert.Equal(t, http.StatusTooManyRequests, reply.Code)
		assert.Equal(t, "10", reply.Header().Get("Retry-After"))
	}
	clock.Advance(10 * time.Second)
	assert.Equal(t, 1, passed("192.0.2.1", "/open"))
	clock.Advance(time.Hour)
	assert.Equal(t, 6, passed("192.0.2.1", "/open"), "credit does not pile up")
}

func TestAFloodOfClientsFillsNoMemoryAndFreesNobodyWhoKeepsAsking(t *testing.T) {
	t.Parallel()
	var l limiter
	now := time.Unix(0, 0)
	l.take("greedy", time.Minute, now)
	for i := range 5 * generationSize {
		l.take(fmt.Sprint(i), time.Second, now)
		if i%1000 == 0 {
			require.Positive(t, l.take("greedy", time.Second, now))
		}
	}
	assert.LessOrEqual(t, len(l.recent)+len(l.older), 2*generationSize)
}

func TestTheDeadlineSparesFilesAndGivesStaffTimeForChanges(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r, _ := limited(Limits{Time: time.Minute})
		work := func(c Context) error {
			if c.Query("file") != "" {
				c.Download("a.csv", "text/csv")
			} else if c.Query("begun") != "" {
				c.Response().WriteHeader(http.StatusOK)
			}
			day, cancel := context.WithTimeout(c.Ctx(), 24*time.Hour)
			defer cancel()
			<-day.Done()
			return c.Ctx().Err()
		}
		r.Form("/open", Anyone, work)
		r.Form("/desk", accounts.View, work)
		r.Mount("/api", work)
		for request, want := range map[string]time.Duration{
			"GET /desk -": time.Minute, "GET /api/x -": time.Minute,
			"POST /open -": time.Minute, "POST /open multipart/form-data": time.Minute,
			"POST /desk -": 15 * time.Minute, "PATCH /api/x -": 15 * time.Minute,
			"GET /open?file=1 -": 24 * time.Hour, "GET /api/x?begun=1 -": 24 * time.Hour,
			"POST /desk multipart/form-data": 24 * time.Hour,
		} {
			parts, start := strings.Fields(request), time.Now()
			req := httptest.NewRequest(parts[0], parts[1], nil)
			req.Header.Set("Content-Type", parts[2])
			reply := answer(r, req)
			assert.Equal(t, want, time.Since(start), request)
			assert.Equal(t, want < time.Hour, reply.Code == http.StatusServiceUnavailable, request)
		}
	})
}

func readBody(c Context) error {
	_, err := io.Copy(io.Discard, c.Request().Body)
	return err
}

func TestABodyThatNeverComesIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	r, _ := limited(Limits{Time: time.Millisecond})
	r.Post("/open", Anyone, readBody)
	server := httptest.NewServer(r)
	defer server.Close()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
	require.NoError(t, err)
	defer conn.Close()
	fmt.Fprint(conn, "POST /open HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf")
	reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer reply.Body.Close()
	assert.Equal(t, http.StatusServiceUnavailable, reply.StatusCode)
	assert.True(t, reply.Close)
}

func TestOnlyStaffMaySendMoreThanAForm(t *testing.T) {
	t.Parallel()
	r, _ := limited(Limits{})
	r.Post("/open", Anyone, readBody)
	r.Post("/desk", accounts.View, readBody)
	large := strings.Repeat("x", MaxFormBytes+1)
	for request, want := range map[string]int{
		"/open multipart/form-data": 413, "/desk text/plain": 413, "/desk multipart/form-data": 200,
	} {
		path, mediaType, _ := strings.Cut(request, " ")
		for _, stated := range []int64{int64(len(large)), -1} {
			req := httptest.NewRequest(http.MethodPost, path, strings.NewReader(large))
			req.ContentLength = stated
			req.Header.Set("Content-Type", mediaType)
			assert.Equal(t, want, answer(r, req).Code, request)
		}
	}
}
