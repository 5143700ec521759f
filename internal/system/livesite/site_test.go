package livesite

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/weburl"
)

// routes is a site by its paths. Any other is not found.
type routes map[string]http.HandlerFunc

func (rs routes) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if handle, ok := rs[r.URL.Path]; ok {
		handle(w, r)
	} else {
		http.NotFound(w, r)
	}
}

func reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func show(body string, header ...string) http.HandlerFunc { return reply(200, body, header...) }

func redirect(status int, to string) http.HandlerFunc { return reply(status, "", "Location", to) }

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func unfinished(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		show(body)(w, r)
		_ = http.NewResponseController(w).Flush()
		hang(w, r)
	}
}

func listen(t *testing.T, address string) net.Listener {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func serve(t *testing.T, site routes) string {
	t.Helper()
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL
}

// serveTLS hangs up on plain HTTP, as a closed port would.
func serveTLS(t *testing.T, site routes) (host string, roots *x509.CertPool) {
	t.Helper()
	server := httptest.NewUnstartedServer(site)
	server.Listener = tlsOnly{server.Listener}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	roots = x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return server.Listener.Addr().String(), roots
}

type tlsOnly struct{ net.Listener }

func (l tlsOnly) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return tlsOnlyConn{conn}, err
}

type tlsOnlyConn struct{ net.Conn }

func (c tlsOnlyConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n >= 5 && string(p[:5]) == "GET /" {
		return 0, io.EOF
	}
	return n, err
}

// forbidden is an address that newVisitor's guard refuses. A connection to it fails the test.
func forbidden(t *testing.T) string {
	t.Helper()
	listener := listen(t, "127.0.0.2:0")
	done := make(chan struct{})
	go func() {
		defer close(done)
		if conn, err := listener.Accept(); err == nil {
			t.Error("the forbidden address was dialled")
			_ = conn.Close()
		}
	}()
	t.Cleanup(func() { _ = listener.Close(); <-done })
	return listener.Addr().String()
}

func newVisitor(t *testing.T) *Visitor {
	t.Helper()
	guard, err := reach.Parse([]string{"127.0.0.1"})
	require.NoError(t, err)
	return New(Config{Guard: guard, UserAgent: "waadmin-test"})
}

func at(address string) weburl.URL { return weburl.MustParse(address) }
