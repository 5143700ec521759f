package staff_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/ui"
)

func TestEverySiteHasItsHeadersOnPagesAndErrors(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	staffSite, portalSite, replaySite := e.Routers(app.Exposure{Sites: ui.Sites{
		Staff: "https://staff.example", Portal: "https://example", Replay: "https://replay.example",
	}})
	headers := func(site http.Handler, path string) http.Header {
		reply := httptest.NewRecorder()
		site.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
		return reply.Header()
	}
	for _, h := range []http.Header{
		headers(staffSite, "/sign-in"), headers(staffSite, "/none"), headers(staffSite, "/metrics"),
		headers(portalSite, "/"), headers(portalSite, "/none"),
	} {
		policy := h.Get("Content-Security-Policy")
		assert.Regexp(t, `^default-src 'self'; object-src 'none'; .*frame-ancestors 'none'$`, policy)
		assert.NotContains(t, policy, "unsafe")
		assert.Contains(t, h.Get("Permissions-Policy"), "camera=()")
		assert.Subset(t, h, http.Header{
			"Strict-Transport-Security": {"max-age=31536000"}, "X-Content-Type-Options": {"nosniff"},
			"Cross-Origin-Opener-Policy": {"same-origin"}, "Referrer-Policy": {"same-origin"},
			"Cross-Origin-Resource-Policy": {"same-origin"},
		})
	}
	assert.Regexp(t, `^__Host-.*; Path=/;.* HttpOnly; Secure`,
		headers(staffSite, "/_wa/prefer?lang=cs").Get("Set-Cookie"))
	plainSite, _, _ := e.Routers(app.Exposure{})
	assert.NotContains(t, headers(plainSite, "/sign-in"), "Strict-Transport-Security")
	assert.NotContains(t, headers(replaySite, "/web/a.cz"), "Strict-Transport-Security")
}

func TestAPageAtItsDeadlineEndsItsQuery(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) { c.Log = slog.New(slog.DiscardHandler) })
	ctx, pool := t.Context(), e.Config.Pool
	client := e.SignedIn(e.StartSites(app.Exposure{}), accounts.Operator)
	hasty := e.StartSites(app.Exposure{Limits: web.Limits{Time: 200 * time.Millisecond}})
	tx, err := pool.Begin(ctx)
	require.NoError(t, err)
	defer func() { assert.NoError(t, tx.Rollback(ctx)) }()
	_, err = tx.Exec(ctx, "LOCK TABLE mail")
	require.NoError(t, err)

	reply := client.Get(hasty.Staff + "/letters")
	assert.Equal(t, http.StatusServiceUnavailable, reply.Status)
	assert.Contains(t, reply.Body, "This took too long")
	apptest.Await(t, "the query is still waiting", func() bool {
		const waiting = `SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event_type = 'Lock'`
		var n int
		return pool.QueryRow(ctx, waiting).Scan(&n) == nil && n == 0
	})
}

func TestTooManyWrongPasswordsSayWhenToComeBack(t *testing.T) {
	t.Parallel()
	at, client := apptest.New(t).StartSites(app.Exposure{}), apptest.NewClient(t)
	var reply apptest.Reply
	for range 6 {
		reply = client.Post(at.Staff+"/sign-in", url.Values{"name": {"a"}, "password": {"b"}})
	}
	assert.Equal(t, http.StatusTooManyRequests, reply.Status)
	assert.Equal(t, "900", reply.Header.Get("Retry-After"))
}
