package browser

import (
	"context"
	"errors"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/system/tunnel"
	"github.com/waadmin/waadmin/internal/weburl"
)

const maxRequestBody = 4 << 20

// gateway is one page's proxy.
type gateway struct {
	address string
	fetch   Fetch
	stop    func()
	// waiting counts the requests that have no answer yet, apart from streams, which get none.
	waiting atomic.Int64
}

func startGateway(ctx context.Context, secured *certificate, fetch Fetch) (*gateway, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	g := &gateway{address: listener.Addr().String(), fetch: fetch}
	tunnels := tunnel.New(secured.forHost, listener.Addr())
	serve := func(on net.Listener, handler http.Handler) *http.Server {
		server := &http.Server{
			Handler: handler, BaseContext: func(net.Listener) context.Context { return ctx },
			ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0),
		}
		go func() { _ = server.Serve(on) }()
		return server
	}
	outer, inner := serve(listener, tunnels.Outside(g)), serve(tunnels, tunnel.Inside(g))
	g.stop = func() {
		cancel()
		_, _ = outer.Close(), inner.Close()
	}
	return g, nil
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply, err := g.ask(w, r)
	if err != nil {
		panic(http.ErrAbortHandler) // To the page it is a network that failed.
	}
	header := w.Header()
	header["Content-Type"] = nil // A type that the site left out is for the browser to guess.
	maps.Copy(header, without(reply.Header, "Content-Length", "Alt-Svc"))
	body := io.NewSectionReader(reply.Body, 0, reply.Body.Size())
	if r.Header.Get("Range") != "" && reply.Status == http.StatusOK &&
		header.Get("Content-Encoding") == "" {
		http.ServeContent(w, r, "", time.Time{}, body)
		return
	}
	header.Set("Content-Length", strconv.FormatInt(body.Size(), 10))
	w.WriteHeader(reply.Status)
	_, _ = io.Copy(w, body) // The page may have gone.
}

var errUpgrade = errors.New("a WebSocket cannot be archived")

func (g *gateway) ask(w http.ResponseWriter, r *http.Request) (Reply, error) {
	if r.Header.Get("Accept") != wire.EventStream {
		g.waiting.Add(1)
		defer g.waiting.Add(-1)
	}
	if r.Header.Get("Upgrade") != "" {
		return Reply{}, errUpgrade
	}
	address := r.RequestURI
	if r.TLS != nil {
		address = "https://" + r.Host + address
	}
	u, err := weburl.Parse(address)
	if err != nil {
		return Reply{}, err
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBody))
	if err != nil {
		return Reply{}, err
	}
	// The archive wants whole files, in an encoding that every replay tool reads.
	header := without(r.Header, "Range", "If-Range", "If-None-Match", "If-Modified-Since",
		"Content-Length", "Expect", "Available-Dictionary")
	header.Set("Accept-Encoding", "gzip")
	return g.fetch(r.Context(), Request{
		Method: r.Method, URL: u, Header: header, Body: body,
		Document: header.Get("Upgrade-Insecure-Requests") != "",
		Media:    r.Header.Get("Range") != "" && r.Method == http.MethodGet,
	})
}

// without also drops the fields that speak of one connection only.
func without(header http.Header, names ...string) http.Header {
	header = header.Clone()
	for _, name := range append(names, "Connection", "Proxy-Connection", "Keep-Alive",
		"Transfer-Encoding", "Trailer", "Upgrade") {
		header.Del(name)
	}
	return header
}
