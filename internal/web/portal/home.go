package portal

import (
	"cmp"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/portalviews"
)

const (
	newOnHome         = 8
	collectionsOnHome = 4
)

func (s site) home(c web.Context) (err error) {
	var h portalviews.Front
	ctx := c.Ctx()
	if h.Settings, err = s.PortalSettings(ctx); err != nil {
		return err
	}
	if h.Figures, err = s.Records.Figures(ctx); err != nil {
		return err
	}
	if h.Totals, err = s.Archive.Totals(ctx); err != nil {
		return err
	}
	if h.Sites, err = s.additions(c, audit.Resource, newOnHome); err != nil {
		return err
	}
	if h.Collections, err = s.additions(c, audit.Collection, collectionsOnHome); err != nil {
		return err
	}
	if h.Subjects, err = s.Records.PublicSubjects(ctx); err != nil {
		return err
	}
	if h.News, err = s.Library.News(ctx, false, 0); err != nil {
		return err
	}
	return c.Show(portalviews.Home(h))
}

func (s site) additions(c web.Context, kind audit.Kind, most int32) ([]portalviews.Card, error) {
	list, err := s.Records.Additions(c.Ctx(), kind, most)
	if err != nil {
		return nil, err
	}
	return s.cards(c, postgres.Map(list, func(a dublincore.Addition) dublincore.Entry {
		return a.Entry
	}))
}

func (s site) about(c web.Context) error {
	settings, err := s.PortalSettings(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(portalviews.About(settings))
}

func (s site) news(c web.Context) error {
	page, err := s.Library.News(c.Ctx(), false, c.After())
	if err != nil {
		return err
	}
	return c.Show(portalviews.News(page))
}

func (s site) newsItem(c web.Context) error {
	n, err := s.Library.NewsItem(c.Ctx(), c.ID("id"))
	if err != nil || n.Day.After(s.Clock.Today()) {
		return cmp.Or(err, fault.ErrNotFound)
	}
	return c.Show(portalviews.NewsItem(n))
}
