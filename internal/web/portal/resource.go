package portal

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/portalviews"
)

func (s site) resource(c web.Context, e dublincore.Entry) (err error) {
	page := portalviews.Site{InReadingRoom: c.InReadingRoom(), Zone: s.Clock.Zone}
	if page.Card, err = postgres.One(s.cards(c, []dublincore.Entry{e})); err != nil {
		return err
	}
	if page.Settings, err = s.PortalSettings(c.Ctx()); err != nil {
		return err
	}
	for _, seed := range e.Seeds {
		own, err := s.Access.Timeline(c.Ctx(), seed.URL)
		if err != nil {
			return err
		}
		page.Captures = append(page.Captures, own...)
	}
	slices.SortFunc(page.Captures, func(a, b access.Rated) int { return b.At.Compare(a.At) })
	return c.Show(portalviews.Resource(page))
}

// cards gives each entry the picture that this reader may see.
func (s site) cards(c web.Context, entries []dublincore.Entry) ([]portalviews.Card, error) {
	pictures, err := s.Records.Pictures(c.Ctx(), entries, c.InReadingRoom())
	return postgres.Map(entries, func(e dublincore.Entry) portalviews.Card {
		return portalviews.Card{Entry: e, Pictured: pictures[e.Of] != 0}
	}), err
}

func (s site) picture(c web.Context, e dublincore.Entry) error {
	pictures, err := s.Records.Pictures(c.Ctx(), []dublincore.Entry{e}, c.InReadingRoom())
	if err != nil || pictures[e.Of] == 0 {
		return cmp.Or(err, fault.ErrNotFound)
	}
	file, err := s.Resources.Picture(c.Ctx(), pictures[e.Of])
	if err != nil {
		return err
	}
	return c.Stream(http.StatusOK, "image/jpeg", file.Content)
}

func badge(c web.Context, _ dublincore.Entry) error {
	var picture bytes.Buffer
	if err := portalviews.Badge().Render(c.Ctx(), &picture); err != nil {
		return err
	}
	return c.SendPicture("image/svg+xml", picture.Bytes())
}
