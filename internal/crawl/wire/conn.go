package wire

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

// ErrConnect marks an error that came before the request could be sent.
var ErrConnect = errors.New("connect")

// IsTimeout reports whether the client's patience ran out.
func IsTimeout(err error) bool {
	cause, ok := errors.AsType[net.Error](err)
	return ok && cause.Timeout()
}

// conn copies all that it reads to the current exchange's spool. Its deadlines
// are the kernel's business, and so follow the real clock.
type conn struct {
	route    route
	ip       netip.Addr
	socket   net.Conn
	stream   net.Conn // the socket, or TLS over it
	reader   *bufio.Reader
	patience Patience

	spool *spool.Spool
	sent  time.Time
	pay   func(size int)
}

func (c *Client) dial(ctx context.Context, u weburl.URL, by route) (*conn, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Patience.Connect)
	defer cancel()

	socket, err := c.Guard.DialContext(ctx, "tcp", u.HostPort())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrConnect, err)
	}
	conn := &conn{route: by, socket: socket, stream: socket, patience: c.Patience}
	conn.reader = bufio.NewReaderSize(conn, 32<<10)
	if remote, ok := socket.RemoteAddr().(*net.TCPAddr); ok {
		conn.ip = remote.AddrPort().Addr().Unmap()
	}
	if u.Scheme() == "https" {
		config := anyTLS(u.BareHost())
		config.InsecureSkipVerify = !by.strict
		secure := tls.Client(socket, config)
		if err := secure.HandshakeContext(ctx); err != nil {
			conn.close()
			return nil, fmt.Errorf("%w: %w", ErrConnect, err)
		}
		conn.stream = secure
	}
	return conn, nil
}

// anyTLS accepts every certificate and old ciphers. A neglected site is the
// likeliest to vanish, and the crawler mostly has no secret to protect.
func anyTLS(serverName string) *tls.Config {
	config := &tls.Config{
		ServerName:         serverName,
		InsecureSkipVerify: true,
		MinVersion:         tls.VersionTLS10,
		Renegotiation:      tls.RenegotiateOnceAsClient,
		NextProtos:         []string{"http/1.1"},
	}
	for _, suite := range append(tls.CipherSuites(), tls.InsecureCipherSuites()...) {
		config.CipherSuites = append(config.CipherSuites, suite.ID)
	}
	return config
}

func (c *conn) send(request []byte, replyTo *spool.Spool) error {
	c.spool, c.sent = replyTo, time.Now()
	if err := c.stream.SetWriteDeadline(c.sent.Add(c.patience.Silence)); err != nil {
		return err
	}
	_, err := c.stream.Write(request)
	return err
}

func (c *conn) Read(p []byte) (int, error) {
	earned := c.patience.Grace + time.Duration(c.spool.Size()>>10)*time.Second
	left := min(earned, c.patience.Total) - time.Since(c.sent)
	if err := c.stream.SetReadDeadline(time.Now().Add(min(left, c.patience.Silence))); err != nil {
		return 0, err
	}
	n, err := c.stream.Read(p)
	if _, err := c.spool.Write(p[:n]); err != nil {
		return 0, err
	}
	if c.pay != nil {
		// The time that we hold a server back does not count against it.
		start := time.Now()
		c.pay(n)
		c.sent = c.sent.Add(time.Since(start))
	}
	return n, err
}

// close skips the TLS farewell, which can block.
func (c *conn) close() {
	_ = c.socket.Close() // Nothing is left to be sent.
}
