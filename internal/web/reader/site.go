// Package reader is the replay site. Archived pages are hostile, so it has an
// origin of its own, and knows no sessions.
package reader

import (
	"net/http"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/readerviews"
)

type site struct {
	web.Config
	// proxied says that requests name the captured addresses themselves.
	proxied bool
}

// New makes the site.
func New(config web.Config) *web.Router {
	s := site{Config: config}
	r := s.router("replay")
	r.Get("/_wa/preview", web.Anyone, acceptGrant)
	r.Get("/_wa/portal", web.Anyone, s.toPortal)
	r.Get("/_wa/cite/*", web.Anyone, s.cite)
	r.Get("/favicon.ico", web.Anyone, s.favicon)
	r.Get("/cdx", web.Anyone, s.cdx)
	r.Get(timeMapRoot+"*", web.Anyone, s.timeMap)
	r.Any("/web/*", web.Anyone, s.archival)
	r.Any("/*", web.Anyone, s.stray)
	return r
}

func (s site) router(name string) *web.Router {
	r := web.NewRouter(s.Config, web.Site{
		Name: name, URL: s.Sites.Replay, FramedBy: "*", Trouble: readerviews.Trouble, ReadOnly: true,
	})
	r.Get(replay.ScriptPath, web.Anyone, web.Plain(replay.Static()))
	return r
}

// acceptGrant moves a preview grant from the address to a cookie, so that
// neither a copied link nor an archived script can pass it on.
func acceptGrant(c web.Context) error {
	c.Remember("preview", c.Query("grant"), accounts.GrantLife)
	return c.SeeOther(web.LocalPath(c.Query("to")))
}

// toPortal is the bar's way out, since a replayed page may link only to this site.
func (s site) toPortal(c web.Context) error {
	return c.SeeOther(s.Sites.Portal + web.LocalPath(c.Query("to")))
}

func (s site) archival(c web.Context) error {
	request, err := replay.ParsePath(requestPath(c))
	switch {
	case err != nil:
		return s.stray(c)
	case request.List && request.Match != weburl.Exact:
		return s.addresses(c, request)
	case request.List:
		return s.calendar(c, request)
	case request.At.IsZero() && isRead(c):
		return s.timeGate(c, request)
	}
	return s.capture(c, request)
}

// requestPath is the path and query as they were sent, also to a proxy.
func requestPath(c web.Context) string {
	r := c.Request()
	if _, rest, isAbsolute := strings.Cut(r.RequestURI, "://"); isAbsolute && r.RequestURI[0] != '/' {
		_, path, _ := strings.Cut(rest, "/")
		return "/" + path
	}
	return r.RequestURI
}

func isRead(c web.Context) bool {
	return c.Request().Method == http.MethodGet || c.Request().Method == http.MethodHead
}

// stray takes a request that escaped rewriting back into the archive.
func (s site) stray(c web.Context) error {
	if path, ok := replay.FromReferer(c.Request()); ok {
		if isRead(c) {
			return c.Redirect(http.StatusFound, path)
		}
		return c.Redirect(http.StatusTemporaryRedirect, path)
	}
	if c.Request().URL.Path == "/" {
		return c.Redirect(http.StatusFound, s.Sites.Portal+"/")
	}
	return fault.ErrNotFound
}

// favicon spares a site that had none the failed request which browsers make by themselves.
func (s site) favicon(c web.Context) error {
	path, _ := replay.FromReferer(c.Request())
	if request, err := replay.ParsePath(path); err == nil {
		if _, err := s.Archive.Closest(c.Ctx(), request.URL, request.At); err == nil {
			return c.Redirect(http.StatusFound, path)
		}
	}
	return c.NoContent(http.StatusNoContent)
}
