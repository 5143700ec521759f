package native

import (
	"net/http"

	"github.com/waadmin/waadmin/internal/weburl"
)

const sitemapPath = "/sitemap.xml"

// seekSitemaps asks each server of a whole site for its sitemaps, after its first page.
func (s *seed) seekSitemaps(from *task, o *outcome, named []string) {
	wholeSite := s.Scope.Kind == weburl.Host || s.Scope.Kind == weburl.Domain
	if !wholeSite || s.settings.MaxHops == 0 || o.status != http.StatusOK || !from.is(inside) ||
		s.mapped == from.url.Origin() || !s.Scope.Covers(from.url) || s.limitReached() != "" {
		return
	}
	s.mapped = from.url.Origin()
	for _, address := range append([]string{sitemapPath}, named...) {
		if u, err := from.url.Resolve(address); err == nil {
			t := from.next(u, roleLink, stepInferred)
			if t.depth = 0; address == sitemapPath {
				t.marks = probe
			}
			s.add(t)
		}
	}
}
