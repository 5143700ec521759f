package staff

import (
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
)

func (s *site) runRoutes(r *web.Router) {
	r.Get("/runs/:id", accounts.View, s.showRun)
	r.Post("/runs/:id/cancel", accounts.Harvest, s.cancelRun)
	r.Get("/runs/:id/files/:file", accounts.Harvest, s.downloadFile)
}

func (s *site) showRun(c web.Context) (err error) {
	ctx, id := c.Ctx(), c.ID("id")
	story := harvestviews.RunStory{Now: s.Clock.Now()}
	if story.Run, err = s.Harvests.Run(ctx, id); err != nil {
		return err
	}
	results, err := s.Harvests.ResultsOfRun(ctx, id, c.After())
	if story.Results, err = s.withVerdicts(c, results, err); err != nil {
		return err
	}
	if story.Files, err = s.Harvests.Files(ctx, id, c.Number(harvestviews.FilesAfter)); err != nil {
		return err
	}
	if story.History, err = s.historyOf(c, story.Object()); err != nil {
		return err
	}
	return c.Show(harvestviews.Run(story))
}

func (s *site) cancelRun(c web.Context) error {
	if err := s.Harvests.Cancel(c.Ctx(), c.User(), c.ID("id")); err != nil {
		return err
	}
	return c.SeeOther(paths.Run(c.ID("id")))
}

func (s *site) downloadFile(c web.Context) error {
	file, err := s.Harvests.OpenFile(c.Ctx(), c.User(), c.ID("id"), c.ID("file"))
	if err != nil {
		return err
	}
	defer file.Close()
	c.Download(file.Name, "application/octet-stream")
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, file)
	return nil
}
