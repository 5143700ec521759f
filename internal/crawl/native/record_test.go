package native_test

import (
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/warc"
)

func TestRecordsAndTheResultTellHowAPageWasReached(t *testing.T) {
	r := setup(t)
	r.job.Settings.Contact = "https://nk.localhost/bot"
	const home = "<a href=a>"
	s := r.serve(pages{"/": "-> /home", "/home": home, "/a": "<img src=i>"})
	result := r.crawl(s.URL)

	assert.Equal(t, s.URL+"/home", result.Landing.String())
	assert.Equal(t, "127.0.0.1", result.Address)
	assert.Equal(t, warc.Digest([]byte(home)), result.Digest)
	for _, kind := range list("request response metadata") {
		assert.Equal(t, 5, strings.Count(r.archive, "WARC-Type: "+kind), kind)
	}
	for _, text := range []string{
		"WARC-Payload-Digest: " + result.Digest, "WARC-IP-Address: 127.0.0.1",
		"User-Agent: Mozilla/5.0 (compatible; waadmin; +https://nk.localhost/bot)\r\n",
		"via: " + s.URL + "/home\r\nhopsFromSeed: RL\r\nfetchTimeMs: 0\r\noutlink: " + s.URL + "/i E",
	} {
		assert.Contains(t, r.archive, text)
	}
}

func TestASeedGetsPastACookieCheck(t *testing.T) {
	r := setup(t)
	s := r.serve(http.HandlerFunc(func(w http.ResponseWriter, q *http.Request) {
		if _, err := q.Cookie("ok"); err == nil {
			fmt.Fprint(w, "<html><a href=/a>")
		} else if q.URL.Path == "/check" {
			w.Header().Set("Set-Cookie", "ok=1")
			http.Redirect(w, q, "/", http.StatusFound)
		} else {
			http.Redirect(w, q, "/check", http.StatusFound)
		}
	}))
	r.job.Settings.Robots = crawl.Ignore
	assert.Equal(t, crawl.Finished, r.crawl(s.URL).Stop)
	assert.Equal(t, list("/ /check / /a"), s.asked())
}

func TestEverMoreCookiesNeverMakeARequestTooLong(t *testing.T) {
	r := setup(t)
	r.job.Settings.MaxHops = 200
	s := r.serve(http.HandlerFunc(func(w http.ResponseWriter, q *http.Request) {
		assert.Less(t, len(q.Header.Get("Cookie")), 8<<10)
		w.Header().Set("Set-Cookie", rand.Text()+"="+strings.Repeat("x", 1000))
		chain(w, q)
	}))
	assert.EqualValues(t, 201, r.crawl(s.URL).Documents)
}

func TestASessionIDMakesNoNewPage(t *testing.T) {
	r := setup(t)
	s := r.serve(http.HandlerFunc(func(w http.ResponseWriter, q *http.Request) {
		if session := "?PHPSESSID=" + strings.ToLower(rand.Text()); q.URL.RawQuery == "" {
			http.Redirect(w, q, q.URL.Path+session, http.StatusFound)
		} else {
			fmt.Fprintf(w, "<html><a href=/%s><a href=/a%[1]s>", session)
		}
	}))
	r.job.Settings.Robots = crawl.Ignore
	result := r.crawl(s.URL)
	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Equal(t, map[int]int64{200: 2, 302: 1}, result.Statuses)
	require.Len(t, result.Traps, 1)
	assert.Equal(t, "session", result.Traps[0].Kind)
}

func TestAServerWithoutHeadersIsCrawled(t *testing.T) {
	r := setup(t)
	s := r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); assert.NoError(t, err) {
			defer conn.Close()
			fmt.Fprint(conn, "<TITLE>1993</TITLE><A HREF=a>")
		}
	}))
	assert.EqualValues(t, 2, r.crawl(s.URL).Documents)
	assert.Regexp(t, `WARC-Type: resource\r\n(.+\n)*Content-Type: text/html\r\n(.+\n)*\r\n<TITLE>`,
		r.archive)
}

func TestAServerWithOldTLSIsCrawled(t *testing.T) {
	r := setup(t)
	s := r.serveWith(func(h http.Handler) *httptest.Server {
		server := httptest.NewUnstartedServer(h)
		server.TLS = &tls.Config{
			MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS10,
			CipherSuites: []uint16{tls.TLS_RSA_WITH_3DES_EDE_CBC_SHA},
		}
		server.StartTLS()
		return server
	}, pages{"/": ""})
	assert.Equal(t, crawl.Finished, r.crawl(s.named("wrong-name.localhost")).Stop)
}
