package portal

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
)

// destination gives the path to which an old address leads.
type destination func(web.Context) (string, error)

// oldRoute is a route of Seeder's portal, in each of its languages.
type oldRoute struct {
	cs, en string
	to     destination
}

func (s site) oldRoutes() []oldRoute {
	return []oldRoute{
		{"", "", fixed("/")},
		{"/zdroj/:slug", "/source/:slug", s.bySlug(seeder.SourcePage, "")},
		{"/tematicke-kolekce", "/topic-collections", fixed("/collections")},
		{"/tematicke-kolekce/:slug", "/topic-collections/:slug", s.bySlug(seeder.CollectionPage, "")},
		{
			"/tematicke-kolekce/:slug/urls.csv", "/topic-collections/:slug/urls.csv",
			s.bySlug(seeder.CollectionPage, "/seeds.txt"),
		},
		{"/katalog-stranek", "/browse", fixed("/subjects")},
		{"/katalog-stranek/:slug", "/browse/:slug", s.bySlug(seeder.CategoryPage, "")},
		{"/katalog-stranek/:top/:slug", "/browse/:top/:slug", s.bySlug(seeder.SubcategoryPage, "")},
		{"/klicove-slovo/:slug", "/keyword/:slug", s.bySlug(seeder.KeywordPage, "")},
		{"/hledat", "/search", oldSearch},
		{"/hledat/*", "/search/*", oldSearch},

		{"/pridat-web", "/add", fixed("/nominate")},
		{"/web-pridan", "/success", fixed("/nominate")},
		{"/smlouva", "/contract", fixed("/nominate")},
		{"/pomozte-nam-uchovat-cesky-web", "/cooperation", fixed("/nominate")},
		{"/creative-commons", "/cc", fixed("/nominate")},
		{"/nominovat/vyber-zdroju", "/source-selection", fixed("/nominate")},

		{"/o-webarchivu", "/about", fixed("/about")},
		{"/jsme-webarchiv", "/more-about", fixed("/about")},
		{"/celoplosne-sklizne", "/harvests", fixed("/about")},
		{"/terminologie", "/terminology", fixed("/about")},
		{"/dokumenty", "/documents", fixed("/about")},
		{"/graficke-materialy", "/graphics", fixed("/about")},
		{"/kontakty", "/contact", fixed("/about")},
		{"/faq", "/faq", fixed("/about")},
		{"/certifikovano", "/disclaimer", fixed("/about")},
	}
}

// addOldRoutes keeps the links to Seeder's portal alive.
func (s site) addOldRoutes(r *web.Router) {
	for _, route := range s.oldRoutes() {
		for lang, path := range map[string]string{"cs": route.cs, "en": route.en} {
			r.Get("/"+lang+path, web.Anyone, moved(lang, route.to))
			if !strings.ContainsAny(path, ":*") && route.cs != "/hledat" {
				r.Get("/"+lang+path+"/", web.Anyone, moved(lang, route.to))
			}
		}
	}
	// Publishers' badges link to these.
	r.Get("/certifikat", web.Anyone, moved("cs", fixed("/about")))
	r.Get("/files/vydavatele/certifikat.html", web.Anyone, moved("cs", fixed("/about")))
}

func moved(lang string, to destination) web.Handler {
	return func(c web.Context) error {
		path, err := to(c)
		if err != nil {
			return err
		}
		return c.Redirect(http.StatusMovedPermanently, paths.With(path, "lang", lang))
	}
}

func fixed(path string) destination {
	return func(web.Context) (string, error) { return path, nil }
}

func (s site) bySlug(kind seeder.PageKind, suffix string) destination {
	return func(c web.Context) (string, error) {
		path, err := s.Seeder.NewPath(c.Ctx(), kind, pathPart(c, "slug"))
		return path + suffix, err
	}
}

func oldSearch(c web.Context) (string, error) {
	return paths.With("/search", "q", cmp.Or(pathPart(c, "*"), c.Query("query"))), nil
}

// pathPart undoes the escapes, which echo leaves in place only where they are unusual.
func pathPart(c web.Context, name string) string {
	part := c.Param(name)
	if plain, err := url.PathUnescape(part); err == nil && c.Request().URL.RawPath != "" {
		part = plain
	}
	return web.Text(part)
}
