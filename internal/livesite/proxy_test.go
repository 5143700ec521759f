package livesite

import (
	"crypto/tls"
	"io"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheProxyCarriesHTTPAndHTTPSUntilItStops(t *testing.T) {
	t.Parallel()
	site := routes{"/": func(w http.ResponseWriter, r *http.Request) {
		unfinished(r.URL.RawQuery)(w, r)
	}}
	host, roots := serveTLS(t, site)
	for _, origin := range []string{serve(t, site), "https://" + host} {
		way, err := startProxy(t.Context(), newVisitor(t).dial)
		require.NoError(t, err)
		t.Cleanup(way.stop)
		transport := &http.Transport{
			Proxy:           http.ProxyURL(&url.URL{Scheme: "http", Host: way.address}),
			TLSClientConfig: &tls.Config{RootCAs: roots},
		}
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, origin+"/?a;b", nil)
		require.NoError(t, err)
		response, err := transport.RoundTrip(request)
		require.NoError(t, err)

		query := make([]byte, 3)
		_, err = io.ReadFull(response.Body, query)
		require.NoError(t, err)
		assert.Equal(t, "a;b", string(query))
		way.stop()
		_, err = io.ReadAll(response.Body)
		assert.Error(t, err)
		assert.NoError(t, response.Body.Close())
	}
}
