// Package tunnel lets an HTTP proxy read the requests within HTTPS tunnels.
package tunnel

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"sync"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Certify gives the certificate to show for a host.
type Certify func(host string) (*tls.Certificate, error)

// Tunnels is a listener whose connections are what browsers send through CONNECT.
type Tunnels struct {
	certify Certify
	address net.Addr
	opened  chan net.Conn
	closed  chan struct{}
	close   sync.Once
}

// New makes the listener behind the proxy's own.
func New(certify Certify, address net.Addr) *Tunnels {
	return &Tunnels{
		certify: certify,
		address: address,
		opened:  make(chan net.Conn),
		closed:  make(chan struct{}),
	}
}

// Addr is that of the proxy.
func (t *Tunnels) Addr() net.Addr { return t.address }

// Accept gives the next tunnel.
func (t *Tunnels) Accept() (net.Conn, error) {
	select {
	case conn := <-t.opened:
		return conn, nil
	case <-t.closed:
		return nil, net.ErrClosed
	}
}

// Close refuses further tunnels.
func (t *Tunnels) Close() error {
	t.close.Do(func() { close(t.closed) })
	return nil
}

// Outside opens a tunnel for each CONNECT, and leaves other requests to next.
func (t *Tunnels) Outside(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			next.ServeHTTP(w, r)
			return
		}
		site, err := weburl.Parse("https://" + r.Host)
		if err != nil {
			http.Error(w, "CONNECT names no host.", http.StatusBadRequest)
			return
		}
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			t.open(conn, site, r.Header)
		}
	})
}

func (t *Tunnels) open(conn net.Conn, site weburl.URL, header http.Header) {
	// If this fails, so does the handshake.
	_, _ = io.WriteString(conn, "HTTP/1.1 200 Connection established\r\n\r\n")
	secured := tls.Server(tunnel{conn, header}, &tls.Config{
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			return t.certify(site.BareHost())
		},
	})
	select {
	case t.opened <- secured:
	case <-t.closed:
		_ = conn.Close()
	}
}

// tunnel carries the header of its CONNECT to the requests within, by way of their local address.
type tunnel struct {
	net.Conn
	header http.Header
}

type tunnelEnd struct {
	net.Addr
	header http.Header
}

func (t tunnel) LocalAddr() net.Addr { return tunnelEnd{t.Conn.LocalAddr(), t.header} }

// Inside answers the requests within tunnels. Only the CONNECT has passed through any
// proxy in front, so only its header can say who the client is.
func Inside(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		end, _ := r.Context().Value(http.LocalAddrContextKey).(tunnelEnd)
		for _, name := range []string{"X-Forwarded-For", "Forwarded", "Proxy-Authorization"} {
			r.Header[name] = end.header[name]
		}
		r.URL.Scheme, r.URL.Host = "https", r.Host
		next.ServeHTTP(w, r)
	})
}
