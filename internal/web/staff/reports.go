package staff

import (
	"fmt"
	"io"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/qaviews"
)

func (s *site) reportRoutes(r *web.Router) {
	r.Get("/runs/:id/report", accounts.View, withID(s.Quality.Report, showReport))
	r.Get("/runs/:id/report/export", accounts.View, withID(s.Harvests.Run, s.exportReport))
	r.Get("/results/trends", accounts.View, s.showTrends)
	r.Get("/results/trends/export", accounts.View, s.exportTrends)
}

func showReport(c web.Context, r qa.Report) error { return c.Show(qaviews.Report(r)) }

func (s *site) exportReport(c web.Context, run harvests.Run) error {
	say := func(f findings.Finding) string { return qaviews.Say(c.Ctx(), f) }
	name := fmt.Sprint("quality-", run.ID)
	return s.sendTable(c, name, func(w io.Writer, o sheet.WriteOptions) error {
		return s.Quality.ExportReport(c.Ctx(), c.User(), run.ID, say, w, o)
	})
}

func (s *site) showTrends(c web.Context) error {
	reports, err := s.Quality.Trends(c.Ctx(), c.Number("harvest"))
	if err != nil {
		return err
	}
	return c.Show(qaviews.Trends(reports, c.Number("harvest")))
}

func (s *site) exportTrends(c web.Context) error {
	reports, err := s.Quality.Trends(c.Ctx(), c.Number("harvest"))
	if err != nil {
		return err
	}
	return s.sendTable(c, "quality-trends", func(w io.Writer, o sheet.WriteOptions) error {
		return qa.ExportTrends(reports, s.Clock.Zone, w, o)
	})
}
