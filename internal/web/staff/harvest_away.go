package staff

import (
	"net/url"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) putAwayRoutes(r *web.Router) {
	r.Post("/harvests/:id/delete", accounts.Harvest, func(c web.Context) error {
		err := s.Harvests.Delete(c.Ctx(), c.User(), c.ID("id"))
		return s.harvestChanged(c, err, "/harvests", "done.removed")
	})
	r.Post("/harvests/:id/put-away", accounts.Harvest, func(c web.Context) error {
		err := s.Harvests.PutAway(c.Ctx(), c.User(), c.ID("id"))
		return s.harvestChanged(c, err, "/harvests", "done.put_away")
	})
	r.Post("/harvests/:id/bring-back", accounts.Harvest, func(c web.Context) error {
		err := s.Harvests.BringBack(c.Ctx(), c.User(), c.ID("id"))
		return s.harvestChanged(c, err, paths.Harvest(c.ID("id")), "done.saved")
	})
}

// harvestChanged goes on to the next page, or shows on the harvest's own why the desk refused.
func (s *site) harvestChanged(c web.Context, err error, next, key string) error {
	var refusal ui.Form
	if err == nil || !web.Mark(c, &refusal, err) {
		return doneUnless(err, c, next, key)
	}
	story, err := s.harvestStory(c)
	if err != nil {
		return err
	}
	story.StartForm, c.Visit().URL = refusal, &url.URL{Path: paths.Harvest(story.ID)}
	return c.Show(harvestviews.Show(story))
}
