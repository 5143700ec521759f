package reader_test

import (
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestTheProxyShowsTheReadersDateAndNeverForwards(t *testing.T) {
	at, _ := versions(t)
	client := apptest.ProxyClient(t, at)
	assert.Contains(t, client.Get("https://a.cz/blog").Body, "Nový")
	client.Get("http://waadmin.invalid/date?day=1.4.2021")
	assert.Contains(t, client.Get("https://a.cz/blog").Body, "Old")
	client.Header.Set("Accept-Datetime", "Thu, 01 Sep 2022 00:00:00 GMT")
	assert.Equal(
		t, "Thu, 01 Sep 2022 10:00:00 GMT",
		client.Get("http://a.cz/blog").Header.Get("Memento-Datetime"),
	)
	assert.Equal(
		t, http.StatusUnprocessableEntity, client.Get("http://waadmin.invalid/date?day=soon").Status,
	)

	var requests atomic.Int32
	live := apptest.Website(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		requests.Add(1)
	}))
	for _, address := range []string{live, strings.Replace(live, "http", "https", 1)} {
		assert.Equal(t, http.StatusNotFound, client.Get(address).Status)
	}
	assert.Zero(t, requests.Load())
}

func TestAHeaderWithinATunnelDoesNotMakeTheReadingRoom(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Archived(warctest.Page("https://a.cz/", "closed"))
	client := apptest.ProxyClient(t, e.StartSites(app.Exposure{
		ReadingRoom: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")},
		Proxies:     []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
	}))
	client.Header.Set("X-Forwarded-For", "192.0.2.7")
	assert.Equal(t, http.StatusForbidden, client.Get("https://a.cz/").Status)
}

func TestTheProxyKeepsTheReadersDateWhenATimestampIsMalformed(t *testing.T) {
	at, _ := versions(t)
	client := apptest.ProxyClient(t, at)
	client.Get("http://waadmin.invalid/date?day=1.4.2021")
	reply := client.Get("http://waadmin.invalid/date?at=soon&url=http://a.cz/blog")
	assert.Equal(t, http.StatusBadRequest, reply.Status)
	assert.Contains(t, client.Get("https://a.cz/blog").Body, "Old")
}
