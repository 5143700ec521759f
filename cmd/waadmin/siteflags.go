package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
)

// siteFlags say where the three sites are, and who their readers are.
type siteFlags struct {
	Listen       string `default:"127.0.0.1:8080" help:"The staff site's address and port."`
	PortalListen string `default:"127.0.0.1:8081" help:"The portal's."`
	ReplayListen string `default:"127.0.0.1:8082" help:"The replay site's."`
	ProxyListen  string `placeholder:"ADDRESS" help:"The replay proxy's (default: there is none)."`

	StaffURL  string `placeholder:"URL" help:"The staff site's public address, behind a proxy."`
	PortalURL string `placeholder:"URL" help:"The portal's."`
	ReplayURL string `placeholder:"URL" help:"The replay site's."`

	ReadingRoom    []string `placeholder:"CIDR" help:"The library's own addresses (default: none)."`
	TrustedProxies []string `placeholder:"CIDR" help:"Proxies whose X-Forwarded-For is believed."`

	RateLimit      int           `default:"6000" help:"A client's requests a minute to the staff site or the portal, or 0 for any number. Ten times as many from the reading room or this machine."`
	RequestTimeout time.Duration `default:"1m" help:"How long a page may take to begin, or 0 for any time. A change by staff may take 15 times as long."`
}

// listen takes the ports. Release gives them back.
func (f siteFlags) listen(
	ctx context.Context,
) (on app.Listeners, e app.Exposure, release func(), err error) {
	if e.ReadingRoom, err = parseRanges("--reading-room", f.ReadingRoom); err != nil {
		return on, e, nil, err
	}
	if e.Proxies, err = parseRanges("--trusted-proxies", f.TrustedProxies); err != nil {
		return on, e, nil, err
	}
	if strings.HasPrefix(f.ReplayURL, "https:") && len(e.ReadingRoom) > 0 && len(e.Proxies) == 0 {
		return on, e, nil, errors.New("behind a proxy, --reading-room needs --trusted-proxies")
	}
	e.Limits = web.Limits{PerMinute: f.RateLimit, Time: f.RequestTimeout}
	if l := e.Limits; l.PerMinute < 0 || l.PerMinute > 1e8 || l.Time < 0 || l.Time > 24*time.Hour {
		return on, e, nil, errors.New(
			"--rate-limit must be from 0 to 100000000, and --request-timeout from 0 to 24h")
	}
	release = func() {
		for _, l := range []net.Listener{on.Staff, on.Portal, on.Replay, on.Proxy} {
			if l != nil {
				_ = l.Close() // A server that ran has closed it already.
			}
		}
	}
	on.Staff, e.Sites.Staff, err = openSite(ctx, "--listen", f.Listen, f.StaffURL)
	if err == nil {
		on.Portal, e.Sites.Portal, err = openSite(ctx, "--portal-listen", f.PortalListen, f.PortalURL)
	}
	if err == nil {
		on.Replay, e.Sites.Replay, err = openSite(ctx, "--replay-listen", f.ReplayListen, f.ReplayURL)
	}
	if err == nil && f.ProxyListen != "" {
		on.Proxy, e.Sites.Proxy, err = openSite(ctx, "--proxy-listen", f.ProxyListen, "")
	}
	if err == nil && (e.Sites.Replay == e.Sites.Staff || e.Sites.Replay == e.Sites.Portal) {
		err = errors.New("--replay-url must be an origin of its own: archived pages run scripts")
	}
	if err != nil {
		release()
	}
	return on, e, release, err
}

// openSite listens, and gives the site's public origin.
func openSite(ctx context.Context, flag, address, public string) (net.Listener, string, error) {
	public, err := origin(public)
	if err != nil {
		return nil, "", err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if cause, ok := errors.AsType[*os.SyscallError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, "", fmt.Errorf(
			"cannot listen on %s: %w; choose another with %s", address, err, flag,
		)
	}
	if public != "" {
		return listener, public, nil
	}
	local := netip.MustParseAddrPort(listener.Addr().String())
	if local.Addr().IsUnspecified() {
		return listener, fmt.Sprint("http://localhost:", local.Port()), nil
	}
	return listener, "http://" + local.String(), nil
}

// origin reads a site's public address, which may be empty.
func origin(public string) (string, error) {
	if public == "" {
		return "", nil
	}
	u, err := weburl.Parse(public)
	if err != nil || u.RequestURI() != "/" {
		return "", fmt.Errorf("%q is not a public address such as https://example.org", public)
	}
	return u.Origin(), nil
}

func parseRanges(flag string, texts []string) (ranges []netip.Prefix, _ error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if address, err := netip.ParseAddr(text); err == nil {
			text = netip.PrefixFrom(address, address.BitLen()).String()
		}
		if text == "" {
			continue
		}
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %q is not a range such as 192.0.2.0/24", flag, text)
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}
