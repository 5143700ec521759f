// Package reader is the replay site. Archived pages are hostile, so it has an
// origin of its own, and knows no sessions.
package reader

import (
	"cmp"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/readerviews"
)

const capturesPerPage = 200

type site struct{ web.Config }

// New makes the site.
func New(config web.Config) *web.Router {
	s := site{config}
	r := web.NewRouter(config, web.Site{
		Name: "replay", URL: config.Sites.Replay, FramedBy: "*", Trouble: readerviews.Trouble,
	})
	r.Get(replay.ScriptPath, web.Anyone, web.Plain(replay.Static()))
	r.Get("/_wa/preview", web.Anyone, acceptGrant)
	r.Get("/web/*", web.Anyone, s.archival)
	r.Get("/*", web.Anyone, s.stray)
	return r
}

// acceptGrant moves a preview grant from the address to a cookie, so that
// neither a copied link nor an archived script can pass it on.
func acceptGrant(c web.Context) error {
	c.Remember("preview", c.Query("grant"), accounts.GrantLife)
	return c.SeeOther(web.LocalPath(c.Query("to")))
}

func (s site) archival(c web.Context) error {
	request, err := replay.ParsePath(c.Request().RequestURI)
	if err != nil {
		return s.stray(c)
	}
	if request.List {
		return s.list(c, request)
	}
	return s.capture(c, request)
}

// stray takes a request that escaped rewriting back into the archive.
func (s site) stray(c web.Context) error {
	if path, ok := replay.FromReferer(c.Request()); ok {
		return c.Redirect(http.StatusFound, path)
	}
	if c.Request().URL.Path == "/" {
		return c.Redirect(http.StatusFound, s.Sites.Portal+"/")
	}
	return fault.ErrNotFound
}

// list tells anyone when an address was captured, and nothing of the content.
func (s site) list(c web.Context, request replay.Request) error {
	captures, err := s.Archive.Captures(c.Ctx(), request.URL, time.Time{}, capturesPerPage+1)
	if err != nil {
		return err
	}
	if len(captures) == 0 {
		return c.ShowAs(http.StatusNotFound, readerviews.NotArchived(request.URL))
	}
	listed, err := s.Access.ForReaders(c.Ctx(), captures)
	if err != nil || len(listed) == 0 {
		return cmp.Or(err, fault.ErrBlocked)
	}
	var older time.Time
	if len(captures) > capturesPerPage {
		older, listed = listed[len(listed)-1].At, listed[:len(listed)-1]
	}
	return c.Show(readerviews.List(request.URL, listed, older))
}
