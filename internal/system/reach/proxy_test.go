package reach_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/reach"
)

func TestTheProxyPassesRepliesOnAndDialsOnlyWhatTheGuardAllows(t *testing.T) {
	t.Parallel()
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.RequestURI)
	})
	plain, secure := httptest.NewServer(echo), httptest.NewTLSServer(echo)
	refused := httptest.NewServer(echo)
	for _, server := range []*httptest.Server{plain, secure, refused} {
		t.Cleanup(server.Close)
	}
	guard := reach.Guard{}.With(reach.Endpoint(plain.Listener.Addr())).
		With(reach.Endpoint(secure.Listener.Addr()))
	get := func(clients, address string) (string, error) {
		proxy, err := reach.StartProxy(t.Context(), netip.MustParseAddr("127.0.0.1"),
			netip.MustParsePrefix(clients), guard.DialContext)
		require.NoError(t, err)
		defer proxy.Stop()
		transport := secure.Client().Transport.(*http.Transport).Clone()
		transport.Proxy = http.ProxyURL(&url.URL{Host: proxy.Address().String()})
		reply, err := transport.RoundTrip(httptest.NewRequest(http.MethodGet, address, nil))
		if err != nil {
			return "", err
		}
		defer reply.Body.Close()
		body, err := io.ReadAll(reply.Body)
		return string(body), err
	}
	for _, server := range []*httptest.Server{plain, secure} {
		body, err := get("127.0.0.1/32", server.URL+"/a?b")
		require.NoError(t, err)
		assert.Equal(t, "/a?b", body)
	}
	_, err := get("127.0.0.1/32", refused.URL)
	assert.Error(t, err)
	_, err = get("127.0.0.2/32", plain.URL)
	assert.Error(t, err, "a stranger may use the proxy")
}
