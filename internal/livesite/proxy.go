package livesite

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"time"
)

// proxy is a browser's only way out: an HTTP proxy on loopback that makes every
// connection with one dialer. What it cannot reach is a Bad Gateway.
type proxy struct {
	address   string
	dial      dialFunc
	transport *http.Transport
	forwarder *httputil.ReverseProxy
	server    *http.Server
	cancel    context.CancelFunc
}

func startProxy(ctx context.Context, dial dialFunc) (*proxy, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start proxy: %w", err)
	}
	ctx, cancel := context.WithCancel(ctx)
	// The failures are other people's servers', and the browser hears of them.
	silent := log.New(io.Discard, "", 0)
	p := &proxy{address: listener.Addr().String(), dial: dial, cancel: cancel}
	p.transport = &http.Transport{DialContext: dial, DisableCompression: true}
	p.forwarder = &httputil.ReverseProxy{
		// ReverseProxy drops the parameters that it cannot parse.
		Rewrite:       func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
		Transport:     p.transport,
		FlushInterval: -1,
		ErrorLog:      silent,
	}
	p.server = &http.Server{
		Handler:           p,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          silent,
	}
	go func() { _ = p.server.Serve(listener) }()
	return p, nil
}

// stop cuts every connection, tunnels too. It may be called again.
func (p *proxy) stop() {
	_ = p.server.Close()
	p.cancel()
	p.transport.CloseIdleConnections()
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodConnect:
		p.tunnel(w, r)
	case r.URL.Scheme == "http":
		// A type that the site left out is for the browser to guess.
		w.Header()["Content-Type"] = nil
		p.forwarder.ServeHTTP(w, r)
	default:
		w.WriteHeader(http.StatusBadRequest)
	}
}

// tunnel carries HTTPS and WebSockets until either end closes.
func (p *proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	site, err := p.dial(r.Context(), "tcp", r.Host)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer site.Close()
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer browser.Close()
	if _, err := io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	ctx, end := context.WithCancel(r.Context())
	defer end()
	pass := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(to, from)
		end()
	}
	go pass(site, buffered.Reader)
	go pass(browser, site)
	<-ctx.Done()
}
