package livesite

import (
	"context"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/weburl"
)

var up = Finding{State: Up, Status: 200}

func prefix(address string) weburl.Scope {
	return weburl.Scope{Kind: weburl.Prefix, URL: at(address)}
}

func TestCheckJudgesWhereTheSeedLeads(t *testing.T) {
	t.Parallel()
	barred := "http://" + forbidden(t) + "/"
	site := serve(t, routes{
		"/new": show(""), "/slash/": show(""), "/docs/cs/": show(""), "/shut": reply(403, ""),

		"/slash":           redirect(301, "/slash/"),
		"/docs/index.html": redirect(301, "cs/"),
		"/301":             redirect(301, "/302"),
		"/302":             redirect(302, "/308"),
		"/308":             redirect(308, "/new"),
		"/inner":           redirect(301, "/inner/x"),
		"/inner/x":         redirect(307, "/new"),
		"/refresh":         show(`<meta http-equiv=refresh content="3; url=/new">`),
		"/self":            show(`<meta http-equiv=refresh content="0; url=/self">`),
		"/long":            unfinished(strings.Repeat("<p>", maxCheckBytes)),
		"/to-shut":         redirect(301, "/shut"),
		"/to-barred":       redirect(302, barred),
		"/to-dead":         redirect(301, "/dead"),
		"/to-mail":         redirect(302, "mailto:a@example.cz"),
		"/loop":            redirect(302, "/loop"),
	})
	for path, want := range map[string]Finding{
		"/new": up, "/slash": up, "/docs/index.html": up, "/self": up, "/long": up,

		"/301":       {Moved, MovedForGood, 200, at(site + "/new")},
		"/302":       {Moved, Redirects, 200, at(site + "/new")},
		"/308":       {Moved, MovedForGood, 200, at(site + "/new")},
		"/inner":     {Moved, Redirects, 200, at(site + "/new")},
		"/refresh":   {Moved, MovedForGood, 200, at(site + "/new")},
		"/to-shut":   {Moved, MovedForGood, 403, at(site + "/shut")},
		"/to-barred": {Moved, Redirects, 0, at(barred)},
		"/to-dead":   {State: Gone, Cause: BadStatus, Status: 404},
		"/to-mail":   {State: Unknown, Cause: BadStatus, Status: 302},
		"/loop":      {State: Gone, Cause: RedirectLoop, Status: 302},
	} {
		assert.Equal(t, want, newVisitor(t).Check(t.Context(), prefix(site+path)), path)
	}
	onePage := weburl.Scope{Kind: weburl.Page, URL: at(site + "/docs/index.html")}
	assert.Equal(t, Moved, newVisitor(t).Check(t.Context(), onePage).State)
}

func TestCheckJudgesStatuses(t *testing.T) {
	t.Parallel()
	for want, statuses := range map[Finding][]int{
		{State: Up}:                        {200, 204},
		{State: Gone, Cause: BadStatus}:    {404, 410, 500, 503},
		{State: Unknown, Cause: Barred}:    {401, 403, 429, 451},
		{State: Unknown, Cause: BadStatus}: {400, 406, 999},
	} {
		for _, want.Status = range statuses {
			site := serve(t, routes{"/": reply(want.Status, "")})
			assert.Equal(t, want, newVisitor(t).Check(t.Context(), prefix(site)))
		}
	}
}

func TestABounceForACookieIsUpAndTheCookieIsForgotten(t *testing.T) {
	t.Parallel()
	bounces := make(chan string, 2)
	site := serve(t, routes{
		"/blog": func(w http.ResponseWriter, r *http.Request) {
			if len(r.Cookies()) == 0 {
				redirect(301, "/consent")(w, r)
			}
		},
		"/consent": func(w http.ResponseWriter, r *http.Request) {
			bounces <- r.UserAgent()
			reply(302, "", "Location", "/blog", "Set-Cookie", "agreed=yes")(w, r)
		},
	})
	v := newVisitor(t)
	assert.Equal(t, up, v.Check(t.Context(), prefix(site+"/blog")))
	assert.Equal(t, up, v.Check(t.Context(), prefix(site+"/blog")))
	if assert.Len(t, bounces, 2) {
		assert.Equal(t, "waadmin-test", <-bounces)
	}
}

func TestHTTPSIsTriedWhereHTTPDoesNotAnswer(t *testing.T) {
	t.Parallel()
	host, roots := serveTLS(t, routes{"/": show("<title>Yes</title>")})
	v, seed := newVisitor(t), prefix("http://"+host)
	assert.Equal(t, Finding{State: Gone, Cause: BadCertificate}, v.Check(t.Context(), seed))

	v.roots = roots
	assert.Equal(t, up, v.Check(t.Context(), seed))
	page, err := v.Read(t.Context(), seed.URL)
	assert.NoError(t, err)
	assert.Equal(t, "Yes", page.Title)
}

func TestASilentSiteIsGone(t *testing.T) {
	t.Parallel()
	v := newVisitor(t)
	v.config.Timeout = 100 * time.Millisecond
	seed := prefix("http://" + listen(t, "127.0.0.1:0").Addr().String())
	assert.Equal(t, Finding{State: Gone, Cause: NoAnswer}, v.Check(t.Context(), seed))
}

func TestOnlyANameThatIsSurelyMissingIsGone(t *testing.T) {
	t.Parallel()
	for want, failure := range map[Finding]error{
		{State: Gone, Cause: NoName}:      &net.DNSError{IsNotFound: true},
		{State: Unknown, Cause: NoAnswer}: &net.DNSError{IsTimeout: true},
	} {
		v := newVisitor(t)
		v.dial = func(context.Context, string, string) (net.Conn, error) {
			return nil, &net.OpError{Op: "dial", Err: failure}
		}
		assert.Equal(t, want, v.Check(t.Context(), prefix("http://site.test")))
	}
}

func TestASeedOutOfReachIsUnknown(t *testing.T) {
	t.Parallel()
	found := newVisitor(t).Check(t.Context(), prefix("http://"+forbidden(t)))
	assert.Equal(t, Finding{State: Unknown, Cause: OutOfReach}, found)
}

func TestACancelledCheckIsUnknown(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	site := serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
		cancel()
		hang(w, r)
	}})
	assert.Equal(t, Finding{State: Unknown}, newVisitor(t).Check(ctx, prefix(site)))
}
