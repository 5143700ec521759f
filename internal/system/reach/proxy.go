package reach

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"
)

// Dial is the form of Guard.DialContext.
type Dial func(ctx context.Context, network, addr string) (net.Conn, error)

const (
	proxyPatience = 30 * time.Second
	maxProxyHead  = 256 << 10
)

// Proxy is another program's way out: an HTTP proxy that makes every connection with one
// dialer. It passes replies on byte for byte and makes up none, since the program may
// archive them. What it cannot reach is a closed connection.
type Proxy struct {
	listener net.Listener
	dial     Dial
	clients  netip.Prefix
	stop     context.CancelFunc
	used     atomic.Bool
}

// StartProxy listens on a free port of an address, for the clients in a range.
func StartProxy(
	ctx context.Context, on netip.Addr, clients netip.Prefix, dial Dial,
) (*Proxy, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", netip.AddrPortFrom(on, 0).String())
	if err != nil {
		return nil, fmt.Errorf("start the guarding proxy: %w", err)
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	p := &Proxy{listener: listener, dial: dial, clients: clients, stop: stop}
	go p.accept(ctx)
	return p, nil
}

// StartLocalProxy is StartProxy for a program on this machine.
func StartLocalProxy(ctx context.Context, dial Dial) (*Proxy, error) {
	loopback := netip.MustParsePrefix("127.0.0.1/8")
	return StartProxy(ctx, loopback.Addr(), loopback, dial)
}

// Address is where it listens.
func (p *Proxy) Address() netip.AddrPort { return Endpoint(p.listener.Addr()) }

// Endpoint is one end of a TCP connection.
func Endpoint(end net.Addr) netip.AddrPort {
	endpoint, _ := netip.ParseAddrPort(end.String())
	return netip.AddrPortFrom(plain(endpoint.Addr()), endpoint.Port())
}

// Used reports whether any client has come.
func (p *Proxy) Used() bool { return p.used.Load() }

// Stop cuts every connection. It may be called again.
func (p *Proxy) Stop() {
	p.stop()
	_ = p.listener.Close()
}

func (p *Proxy) accept(ctx context.Context) {
	for ctx.Err() == nil {
		switch client, err := p.listener.Accept(); {
		case err != nil:
			time.Sleep(10 * time.Millisecond) // Files may be short for a moment.
		case p.clients.Contains(Endpoint(client.RemoteAddr()).Addr()):
			p.used.Store(true)
			go p.serve(ctx, client)
		default:
			_ = client.Close()
		}
	}
}

// serve carries one request, or one tunnel.
func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	context.AfterFunc(ctx, func() { _ = client.Close() })
	limited := &io.LimitedReader{R: client, N: maxProxyHead}
	in := bufio.NewReader(limited)
	timer := time.AfterFunc(proxyPatience, end)
	defer timer.Stop()
	request, err := http.ReadRequest(in)
	if err != nil || request.Method != http.MethodConnect && request.URL.Scheme != "http" {
		return
	}
	limited.N = math.MaxInt64
	timer.Reset(proxyPatience)
	target := net.JoinHostPort(request.URL.Hostname(), cmp.Or(request.URL.Port(), "80"))
	site, err := p.dial(ctx, "tcp", target)
	if timer.Stop(); err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = site.Close() })
	if request.Method == http.MethodConnect {
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	}
	go func() {
		defer end()
		passRequest(site, request, in)
	}()
	_, _ = io.Copy(client, site)
}

// passRequest returns when the client has no more to say to this site.
func passRequest(site net.Conn, request *http.Request, rest *bufio.Reader) {
	if request.Method == http.MethodConnect {
		_, _ = io.Copy(site, rest)
		return
	}
	request.Header.Del("Proxy-Connection")
	request.Header.Del("Connection")
	request.Header["User-Agent"] = []string{request.UserAgent()} // Else Go names itself.
	request.Close = true
	if request.Write(site) == nil {
		// A second request may be for another site. The client then opens a new connection.
		_, _ = rest.Peek(1)
	}
}
