package web

import (
	"net/http"
	"net/url"
	"path"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

const preferenceLife = 365 * 24 * time.Hour

// startVisit gives the request its language and theme.
func (r *Router) startVisit(next echo.HandlerFunc) echo.HandlerFunc {
	return func(ec echo.Context) error {
		c, req := r.context(ec), ec.Request()
		visit := &ui.Visit{URL: c.pageURL(), Sites: r.config.Sites, Theme: themeOf(c.Recall("theme"))}
		asked := ""
		if r.site.LangInQuery {
			asked = c.Query("lang")
		}
		locale := texts.New(
			r.config.Clock.Zone, asked, c.Recall("lang"), req.Header.Get("Accept-Language"),
		)
		if asked == locale.Lang {
			c.Remember("lang", asked, preferenceLife)
		}
		visit.Identity = sync.OnceValue(func() ui.Identity { return r.identity(req.Context(), locale) })
		c.SetRequest(req.WithContext(texts.With(ui.WithVisit(req.Context(), visit), locale)))
		return next(ec)
	}
}

// pageURL is an address by which the reply can be loaded again, for the links on it. An action
// such as /runs/7/pause has no page of its own, and answers with the nearest above it.
func (c Context) pageURL() *url.URL {
	page := *c.Request().URL
	if c.Request().Method != http.MethodPost {
		return &page
	}
	for route := c.Path(); len(route) > 1; route = path.Dir(route) {
		if _, isPage := c.router.rules[Route{http.MethodGet, route}]; isPage {
			break
		}
		page.Path, page.RawPath = path.Dir(page.Path), ""
	}
	return &page
}

func themeOf(wish string) string {
	if wish == "light" || wish == "dark" {
		return wish
	}
	return "system"
}

// prefer remembers a choice of language or theme, and goes back.
func prefer(c Context) error {
	if lang := c.Query("lang"); lang == texts.Czech || lang == texts.English {
		c.Remember("lang", lang, preferenceLife)
	}
	if theme := c.Query("theme"); theme != "" {
		c.Remember("theme", themeOf(theme), preferenceLife)
	}
	return c.SeeOther(LocalPath(c.Query("back")))
}
