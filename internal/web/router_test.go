package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	"github.com/a-h/templ"
	"github.com/jonboulle/clockwork"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestARouteThatNamesNobodyIsClosed(t *testing.T) {
	t.Parallel()
	r := NewRouter(
		Config{
			Clock: calendar.Clock{Clock: clockwork.NewFakeClock(), Zone: time.UTC},
			Log:   slog.New(slog.DiscardHandler),
		},
		Site{Trouble: func(string) templ.Component { return templ.NopComponent }},
	)
	reached := func(c Context) error { return c.NoContent(http.StatusNoContent) }
	r.Get("/open", Anyone, reached)
	r.Get("/blank", "", reached)
	r.Get("/staff-only", accounts.View, reached)
	r.echo.GET("/behind-the-back", func(c echo.Context) error { return reached(r.context(c)) })
	r.Get("/panics", Anyone, func(Context) error { panic("a bug") })

	for path, want := range map[string]int{
		"/open": 204, "/blank": 404, "/staff-only": 404, "/behind-the-back": 404, "/panics": 500,
	} {
		reply := httptest.NewRecorder()
		r.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
		assert.Equal(t, want, reply.Code, path)
	}
	assert.Empty(t, r.Routes()[Route{http.MethodGet, "/behind-the-back"}])
}

func TestAForwardedAddressCountsOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	extract := clientAddress([]netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")})
	for _, c := range []struct{ peer, forwarded, want string }{
		{"192.0.2.1:1", "198.51.100.7", "192.0.2.1"},
		{"127.0.0.1:1", "198.51.100.7", "198.51.100.7"},
		{"127.0.0.1:1", "198.51.100.7, 192.0.2.1, 127.0.0.2", "192.0.2.1"},
		{"[::ffff:127.0.0.1]:1", "2001:db8::1", "2001:db8::1"},
		{"127.0.0.1:1", "", ""},
		{"127.0.0.1:1", "198.51.100.7, unknown", ""},
	} {
		request := &http.Request{
			RemoteAddr: c.peer,
			Header:     http.Header{"X-Forwarded-For": {c.forwarded}},
		}
		assert.Equal(t, c.want, extract(request), c)
	}
}

func FuzzLocalPathNeverLeavesTheSite(f *testing.F) {
	for _, seed := range []string{
		"/a?b=c", "//evil.cz", `/\evil.cz`, "/\t/evil.cz", "https://evil.cz", "",
	} {
		f.Add(seed)
	}
	home := weburl.MustParse("http://staff.cz/sign-in")
	f.Fuzz(func(t *testing.T, path string) {
		if target, err := home.Resolve(LocalPath(path)); err == nil {
			assert.Equal(t, home.Origin(), target.Origin())
		}
	})
}
