package reader

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/replay/proxy"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/readerviews"
	"github.com/waadmin/waadmin/views/ui"
)

// NewProxy makes the site that answers a browser's proxy. Its own host, and a request
// that is not meant for a proxy, get the replay site with a page to choose the date.
func NewProxy(config web.Config, authority *proxy.Authority) http.Handler {
	config.Sites.Replay = "http://" + proxy.Host
	s := site{Config: config, proxied: true}
	captures, own := s.router("proxy"), New(config)
	captures.Any("/*", web.Anyone, s.proxiedCapture)
	own.Get("/", web.Anyone, s.proxyHome)
	own.Get("/date", web.Anyone, s.chooseDate)
	own.Get("/ca.pem", web.Anyone, func(c web.Context) error {
		return c.SendFile("waadmin-ca.pem", "application/x-pem-file", authority.PEM())
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Host == "" || r.URL.Hostname() == proxy.Host {
			own.ServeHTTP(w, r)
			return
		}
		r.URL.Path = cmp.Or(r.URL.Path, "/")
		// Sites let each other read their fonts and data, and no capture says which did.
		if origin := r.Header.Get("Origin"); origin != "" {
			w.Header().Set("Access-Control-Allow-Origin", origin)
			w.Header().Set("Access-Control-Allow-Credentials", "true")
		}
		if r.Method == http.MethodOptions {
			w.Header().Set("Access-Control-Allow-Methods", "GET, HEAD, POST, PUT")
			w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
			w.WriteHeader(http.StatusNoContent)
			return
		}
		captures.ServeHTTP(w, r)
	})
}

func (s site) proxiedCapture(c web.Context) (err error) {
	var request replay.Request
	target := c.Request().URL
	request.URL, err = replay.ParseAddress(target.Scheme + "://" + target.Host + requestPath(c))
	if err != nil {
		return err
	}
	if request.At, err = s.proxyTime(c); err != nil {
		return err
	}
	if destination := c.Request().Header.Get("Sec-Fetch-Dest"); destination == "script" {
		request.Modifier = replay.Script
	} else if !replay.IsWindow(c.Request()) && !strings.HasSuffix(destination, "frame") {
		request.Modifier = replay.Embed
	}
	c.Response().Header().Set("Vary", "accept-datetime")
	return s.capture(c, request)
}

// proxyTime is Accept-Datetime, or a timestamp given as the proxy's user name, or the reader's
// choice.
func (s site) proxyTime(c web.Context) (time.Time, error) {
	if at, err := acceptedTime(c); err != nil || !at.IsZero() {
		return at, err
	}
	asked := http.Request{
		Header: http.Header{"Authorization": c.Request().Header["Proxy-Authorization"]},
	}
	if name, _, _ := asked.BasicAuth(); name != "" {
		if at, err := replay.ParseTimestamp(name); err == nil {
			return at, nil
		}
	}
	return s.Proxy.Date(c.Ctx(), c.RealIP())
}

func (s site) proxyHome(c web.Context) error {
	at, err := s.Proxy.Date(c.Ctx(), c.RealIP())
	if err != nil {
		return err
	}
	return c.Show(readerviews.ProxyHome(ui.Form{Values: c.Request().URL.Query()}, at))
}

// chooseDate takes a day from the form, or a capture's timestamp from the bar.
func (s site) chooseDate(c web.Context) error {
	at, err := replay.ParseTimestamp(c.Query("at"))
	if err != nil {
		return fmt.Errorf("%w: %w", web.ErrMalformed, err)
	}
	problems := fault.Invalid{}
	if day := problems.Date("day", c.Query("day")); day != nil {
		at = s.Clock.EndOf(day).Add(-time.Second)
	}
	var next weburl.URL
	if typed := c.Query("url"); typed != "" {
		if next, err = weburl.Parse(typed); err != nil {
			scope, _ := problems.Scope("url", typed, weburl.Page)
			next = scope.URL
		}
	}
	form := ui.Form{Values: c.Request().URL.Query()}
	if web.Mark(c, &form, problems.Err()) {
		return c.Show(readerviews.ProxyHome(form, time.Time{}))
	}
	if err := s.Proxy.Choose(c.Ctx(), c.RealIP(), at); err != nil {
		return err
	}
	if next.IsZero() {
		return c.SeeOther("/")
	}
	// The form's own policy would not let a redirect leave this site.
	c.Response().Header().Set("Refresh", "0; url="+next.String())
	return c.Show(readerviews.Onward(next))
}
