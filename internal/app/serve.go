package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts/sso"
	"github.com/waadmin/waadmin/internal/qa/visual"
	"github.com/waadmin/waadmin/internal/system/tunnel"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/web/portal"
	"github.com/waadmin/waadmin/internal/web/reader"
	"github.com/waadmin/waadmin/internal/web/staff"
	"github.com/waadmin/waadmin/views/ui"
)

// Exposure is how the sites face the world.
type Exposure struct {
	Sites       ui.Sites
	ReadingRoom []netip.Prefix
	Proxies     []netip.Prefix
	Limits      web.Limits
	// Provider is nil without single sign-on.
	Provider *sso.Provider
}

// Routers makes the three sites.
func (a *App) Routers(e Exposure) (staffSite, portalSite, replaySite *web.Router) {
	config := a.webConfig(e)
	return staff.New(config, a.config.Pool.Ping), portal.New(config), reader.New(config)
}

// replayForChecks is the replay site as a reader in the reading room has it.
func (a *App) replayForChecks() http.Handler {
	config := a.webConfig(Exposure{
		Sites: ui.Sites{Replay: visual.Origin}, ReadingRoom: []netip.Prefix{visual.Client},
	})
	config.Metrics = nil // These requests are no reader's.
	return reader.New(config)
}

func (a *App) webConfig(e Exposure) web.Config {
	return web.Config{
		Desks: a.Desks, Clock: a.config.Clock, Log: a.config.Log,
		Sites: e.Sites, ReadingRoom: e.ReadingRoom, Proxies: e.Proxies,
		Limits: e.Limits, Provider: e.Provider, Metrics: a.metrics,
	}
}

// Listeners are where the three sites take requests.
type Listeners struct {
	Staff, Portal, Replay net.Listener
	// Proxy is nil unless browsers may take the archive for their proxy.
	Proxy net.Listener
}

// Serve answers requests until ctx ends or a site fails.
func (a *App) Serve(ctx context.Context, on Listeners, e Exposure) error {
	err := a.Library.NoteAddresses(ctx, e.Sites.Staff, e.Sites.Portal, e.Sites.Replay)
	if err != nil {
		return err
	}
	staffSite, portalSite, replaySite := a.Routers(e)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		<-ctx.Done()
		a.Browsing.CloseRemotes()
		return nil
	})
	group.Go(func() error { return ServeHTTP(ctx, on.Staff, staffSite, a.config.Log) })
	group.Go(func() error { return ServeHTTP(ctx, on.Portal, portalSite, a.config.Log) })
	group.Go(func() error { return ServeHTTP(ctx, on.Replay, replaySite, a.config.Log) })
	if on.Proxy != nil {
		group.Go(func() error { return a.serveProxy(ctx, on.Proxy, e) })
	}
	return group.Wait()
}

func (a *App) serveProxy(ctx context.Context, on net.Listener, e Exposure) error {
	authority, err := a.Proxy.Authority(ctx, clockwork.NewRealClock())
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	site := reader.NewProxy(a.webConfig(e), authority)
	tunnels := tunnel.New(authority.Certify, on.Addr())
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return ServeHTTP(ctx, on, tunnels.Outside(site), a.config.Log) })
	// A failed handshake names the reader, and is an everyday thing here.
	quiet := slog.New(slog.DiscardHandler)
	group.Go(func() error { return ServeHTTP(ctx, tunnels, tunnel.Inside(site), quiet) })
	return group.Wait()
}

const drainTimeout = 10 * time.Second

// ServeHTTP serves one site until ctx ends, and then lets the requests that
// are under way finish.
func ServeHTTP(ctx context.Context, on net.Listener, site http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:           site,
		ReadHeaderTimeout: 10 * time.Second,
		// Long enough for the upload of the largest list.
		ReadTimeout:    30 * time.Minute,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 128 << 10,
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(on) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve on %s: %w", on.Addr(), err)
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
