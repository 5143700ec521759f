package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/views/static"
)

// Anyone marks a route that needs no sign-in.
const Anyone accounts.Permission = "anyone"

// Site is how one site differs from the others.
type Site struct {
	Name string
	// URL is the site's public address.
	URL string
	// Admit lets a request in to a route that needs a permission, or answers
	// it. A site without it has no such routes.
	Admit func(c Context, needs accounts.Permission, next Handler) error
	// Trouble is the page for an error, by the key of its text.
	Trouble func(key string) templ.Component
	// LangInQuery lets "?lang=" choose the language, so that each has an address.
	LangInQuery bool
	// FrameSource is the one other origin that the pages may frame.
	FrameSource string
	// ReadOnly says that a POST changes nothing here, so that any origin may send one.
	ReadOnly bool
	// FramedBy lists the origins that may frame the pages.
	FramedBy string
}

// Handler answers a request.
type Handler func(Context) error

// Route is a method and a path pattern.
type Route struct {
	Method, Path string
}

// Router is a site's routes with their rules.
type Router struct {
	echo   *echo.Echo
	config Config
	site   Site
	rules  map[Route]accounts.Permission
	// mounts are the prefixes that were given to Mount.
	mounts  []string
	limiter limiter
}

// The odd prefix keeps ours from shadowing an archived site's own /static/.
const staticPath = "/_wa/static/"

// NewRouter starts a site with the routes that every site has.
func NewRouter(config Config, site Site) *Router {
	r := &Router{
		echo: echo.New(), config: config, site: site, rules: map[Route]accounts.Permission{},
	}
	r.echo.IPExtractor = clientAddress(config.Proxies)
	r.echo.HTTPErrorHandler = r.showError
	recovery := middleware.RecoverWithConfig(middleware.RecoverConfig{
		DisableStackAll: true, DisableErrorHandler: true, LogErrorFunc: withStack,
	})
	r.echo.Use(r.logRequest, recovery, r.startVisit, r.protect, r.limit, r.guard)
	r.Get(staticPath+"*", Anyone, Plain(http.HandlerFunc(static.Serve)))
	r.Get("/_wa/prefer", Anyone, prefer)
	r.Get(logoPath, Anyone, r.logo)
	return r
}

func (r *Router) ServeHTTP(w http.ResponseWriter, req *http.Request) { r.echo.ServeHTTP(w, req) }

// Get adds a page.
func (r *Router) Get(path string, needs accounts.Permission, h Handler) {
	r.add(Route{http.MethodGet, path}, needs, h)
	r.add(Route{http.MethodHead, path}, needs, h)
}

// Post adds an action.
func (r *Router) Post(path string, needs accounts.Permission, h Handler) {
	r.add(Route{http.MethodPost, path}, needs, h)
}

// Put adds an action that scripts take many times a second, and that is not logged.
func (r *Router) Put(path string, needs accounts.Permission, h Handler) {
	r.add(Route{http.MethodPut, path}, needs, h)
}

// Form adds a page that posts to itself.
func (r *Router) Form(path string, needs accounts.Permission, h Handler) {
	r.Get(path, needs, h)
	r.Post(path, needs, h)
}

// Any adds what an archived page may ask for by any of its methods.
func (r *Router) Any(path string, needs accounts.Permission, h Handler) {
	r.Form(path, needs, h)
	r.Put(path, needs, h)
}

// Mount leaves all under a prefix to a handler that keeps rules of its own, and limits its
// own bodies. Errors there are problem+json.
func (r *Router) Mount(prefix string, h Handler) {
	r.mounts = append(r.mounts, prefix+"/")
	r.Any(prefix+"/*", Anyone, h)
	r.add(Route{http.MethodPatch, prefix + "/*"}, Anyone, h)
	r.add(Route{http.MethodDelete, prefix + "/*"}, Anyone, h)
}

func (r *Router) isMounted(req *http.Request) bool {
	return slices.ContainsFunc(r.mounts, func(prefix string) bool {
		return strings.HasPrefix(req.URL.Path, prefix)
	})
}

func (r *Router) add(route Route, needs accounts.Permission, h Handler) {
	r.rules[route] = needs
	r.echo.Add(route.Method, route.Path, func(c echo.Context) error { return h(r.context(c)) })
}

// Routes gives each route that echo knows, with the permission that it needs.
// That is empty for a route without a rule.
func (r *Router) Routes() map[Route]accounts.Permission {
	routes := map[Route]accounts.Permission{}
	for _, known := range r.echo.Routes() {
		route := Route{known.Method, known.Path}
		routes[route] = r.rules[route]
	}
	return routes
}

// guard looks up the rule itself, so that a route added to echo in any other
// way than through add stays closed.
func (r *Router) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		needs, named := r.rules[Route{c.Request().Method, c.Path()}]
		enter := func(c Context) error {
			if err := c.fit(needs != Anyone || r.isMounted(c.Request())); err != nil {
				return err
			}
			return next(c.Context)
		}
		switch {
		case needs == Anyone:
			return enter(r.context(c))
		case !named || r.site.Admit == nil:
			return fault.ErrNotFound
		}
		return r.site.Admit(r.context(c), needs, enter)
	}
}

// Plain adapts a handler of the standard library.
func Plain(h http.Handler) Handler {
	return func(c Context) error {
		h.ServeHTTP(c.Response(), c.Request())
		return nil
	}
}
