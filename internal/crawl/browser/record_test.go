package browser_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/crawltest"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/format/warc"
)

const (
	password = "Tajné-heslo/42"
	// signInForm needs the rest of its first tag.
	signInForm = `<body onload="document.forms[0].p.focus(); fetch('/step')">
		<form method="post" action="/login" %s><input name="p" type="password"></form>`
)

// recordSignIn types the password at "/" once a page has fetched "/step", and ends at the next one.
func recordSignIn(t *testing.T, r *crawltest.Rig, content pages) (site string) {
	return recordInto(t, r, r, content, func() {})
}

// recordInto is recordSignIn with a sink, and with a last thing to do while the browser is open.
func recordInto(
	t *testing.T, r *crawltest.Rig, sink crawl.Sink, content pages, last func(),
) (site string) {
	steps := make(chan struct{}, 2)
	site = r.Serve(content.With("/step", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		steps <- struct{}{}
	}))
	r.Seed(site + "/")
	crawler := maker(t)(r.Config).(*native.Crawler)
	person := func(_ context.Context, s *browser.Session) {
		<-steps
		assert.NoError(t, s.Act([]browser.Input{
			{Kind: "text", Text: password}, {Kind: "keydown", Key: "Enter", KeyCode: 13, Text: "\r"},
		}))
		<-steps
		last()
	}
	require.NoError(t, crawler.Record(t.Context(), r.Job, sink, person))
	return site
}

func TestATypedSignInLeavesNoTokenInARecording(t *testing.T) {
	r := setup(t, crawl.Hand)
	site := recordSignIn(t, r, pages{
		"/": fmt.Sprintf(signInForm, ""), "/login": "-> /member", "/api": "1",
		"/named.json": `{"access_token":"NAMEDq9w8e7r6t5y4u3i2"}`,
		"/plain.json": `{"value":"PLAINz9y8x7w6v5u4t3s2"}`,
		"/member": `Welcome<script>(async () => {
			localStorage.t = "INLINEk1l2m3n4o5p6q7r8";
			await fetch("/api?t=" + localStorage.t);
			localStorage.clear();
			const named = await (await fetch("/named.json")).json();
			await fetch("/api?f=" + named.access_token);
			const plain = await (await fetch("/plain.json")).json();
			await fetch("/missing?v=" + plain.value);
			sessionStorage.v = plain.value;
			await fetch("/api");
			document.cookie = "late=COOKIEa1b2c3d4e5f6g7h8; path=/elsewhere";
			fetch("/step");
		})()</script>`,
	})
	for _, secret := range []string{"INLINE", "NAMED", "PLAIN", "COOKIE", "heslo"} {
		assert.NotContains(t, r.Everything(), secret)
	}
	masked := site + "/api?t=xxxxxxxxxxxxxxxxxxxxxx"
	assert.Equal(t, "1", r.Last(masked).Body)
	assert.Equal(t, "200", r.Line(masked).Status)
	assert.Contains(t, r.Last(site+"/member").Body, "Welcome")
	assert.Contains(t, r.Last(site+"/member").Heads, warc.ProfiledField)
	assert.NotContains(t, r.Last(site+"/").Heads, warc.ProfiledField)
}

func TestARecordingKeepsThePostsAfterASignInAndLogsTheOthers(t *testing.T) {
	t.Parallel()
	const posts = `const post = (path, body) => fetch(path, {method: "POST", body});
		async function goOn() {
			await post("/api", "list=minutes");
			await post("/again", "` + password + `");
			fetch("/step");
		}
		async function signIn(field) {
			const hashed = "hashed" + field.value.length;
			field.remove();
			await post("/login", hashed);
			goOn();
		}`
	for name, handler := range map[string]string{
		"on the next page": "", "on the same page": `onsubmit="signIn(this.p); return false"`,
	} {
		t.Run(name, func(t *testing.T) {
			r := setup(t, crawl.Hand)
			site := recordSignIn(t, r, pages{
				"/":      "<script>" + posts + "</script>" + fmt.Sprintf(signInForm, handler),
				"/login": "<script>" + posts + "goOn()</script>", "/api": "Minutes", "/again": "No",
			})
			assert.Equal(t, "Minutes", r.Last(site+"/api").Body)
			assert.Equal(t, "POST", r.Line(site+"/api").Note)
			for _, path := range []string{"/login", "/again"} {
				assert.Zero(t, r.Last(site+path))
				assert.Contains(t, r.Line(site+path).Note, "may hold a password")
			}
		})
	}
}

// tellingSink tells when a batch has been kept.
type tellingSink struct {
	crawl.Sink
	kept chan struct{}
}

func (s tellingSink) Keep(ctx context.Context, batch crawl.Batch) error {
	defer func() { s.kept <- struct{}{} }()
	return s.Sink.Keep(ctx, batch)
}

func TestASignedInRecordingIsKeptEachMinuteWhileItGoesOn(t *testing.T) {
	r, clock := setup(t, crawl.Hand), clockwork.NewFakeClock()
	r.Config.Clock = clock
	sink := tellingSink{r, make(chan struct{}, 2)}
	recordInto(t, r, sink, pages{
		"/": fmt.Sprintf(signInForm, ""), "/login": "-> /member",
		"/member": `Welcome<script>localStorage.t = "INLINEk1l2m3n4o5p6q7r8"; fetch("/step")</script>`,
	}, func() {
		clock.Advance(time.Minute)
		<-sink.kept
		assert.Contains(t, r.Everything(), "Welcome")
	})
	assert.NotContains(t, r.Everything(), "INLINE")
}
