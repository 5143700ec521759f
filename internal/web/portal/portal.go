// Package portal is the public site. It shows published records and nothing
// else that the desks know, and takes nominations and publishers' consent.
package portal

import (
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/readerviews"
)

type site struct{ web.Config }

// New makes the site.
func New(config web.Config) *web.Router {
	s := site{config}
	r := web.NewRouter(config, web.Site{
		Name: "portal", URL: config.Sites.Portal, Trouble: readerviews.Trouble, LangInQuery: true,
	})
	for path, page := range map[string]web.Handler{
		"/":           s.home,
		"/about":      s.about,
		"/news":       s.news,
		"/news/:id":   s.newsItem,
		"/search":     s.search,
		"/subjects":   s.subjects,
		"/keywords":   s.terms(metadata.Subject),
		"/publishers": s.terms(metadata.Publisher),

		"/resources/:id":           s.published(audit.Resource, s.resource),
		"/resources/:id/record":    s.published(audit.Resource, s.SendRecord),
		"/resources/:id/thumbnail": s.published(audit.Resource, s.picture),
		"/resources/:id/badge.svg": s.published(audit.Resource, badge),

		"/collections":               s.collections,
		"/collections/:id":           s.published(audit.Collection, s.collection),
		"/collections/:id/record":    s.published(audit.Collection, s.SendRecord),
		"/collections/:id/thumbnail": s.published(audit.Collection, s.picture),
		"/collections/:id/seeds.txt": s.published(audit.Collection, s.seedList),

		"/robots.txt":     s.robots,
		"/sitemap.xml":    s.sitemap,
		"/sitemaps/:part": s.sitemapPart,
		"/feed.atom":      s.feed,

		"/nominations/received":              received,
		"/nominations/:token":                s.nomination,
		contracts.ConsentPath + ":token/pdf": s.consentPDF,
	} {
		r.Get(path, web.Anyone, page)
	}
	s.addOldRoutes(r)
	r.Form("/oai", web.Anyone, s.oai)
	r.Form("/nominate", web.Anyone, s.nominate)
	r.Form(contracts.ConsentPath+":token", web.Anyone, s.consent)
	return r
}

// published is the one way to a single record, or to anything that belongs to it.
func (s site) published(kind audit.Kind, h func(web.Context, dublincore.Entry) error) web.Handler {
	return s.Following(kind, func(c web.Context) error {
		e, err := s.Records.PublicEntry(c.Ctx(), audit.Object{Kind: kind, ID: c.ID("id")})
		if err != nil {
			return err
		}
		return h(c, e)
	})
}
