package staff

import (
	"io"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/archiveviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/texts"
)

func (s *site) archiveRoutes(r *web.Router) {
	r.Get("/archive", accounts.View, s.storage)
	r.Get("/archive/years", accounts.View, s.yearlyFigures)
	r.Get("/archive/files", accounts.View, s.listFiles)
	r.Get("/archive/files/:id", accounts.View, s.showFile)
	r.Post("/archive/reindex", accounts.Keep, s.reindex)
	r.Form("/archive/ingests", accounts.Harvest, s.ingests)
	r.Get("/archive/checks", accounts.View, s.listChecks)
	r.Post("/archive/checks", accounts.Keep, s.orderCheck)
	r.Get("/archive/checks/:id", accounts.View, s.showCheck)
}

func (s *site) storage(c web.Context) (err error) {
	var p archiveviews.Storage
	p.Store, p.Second = s.Archive.Stores()
	if p.Figures, err = s.Archive.Figures(c.Ctx()); err != nil {
		return err
	}
	if p.Forecast, err = s.Archive.Forecast(c.Ctx()); err != nil {
		return err
	}
	if p.Checks, err = s.Fixity.Current(c.Ctx()); err != nil {
		return err
	}
	if p.History, err = s.historyOf(c, archive.Object()); err != nil {
		return err
	}
	p.Now = s.Clock.Now()
	return c.Show(archiveviews.StoragePage(p))
}

func (s *site) yearlyFigures(c web.Context) error {
	return s.sendTable(c, "yearly-figures", func(w io.Writer, o sheet.WriteOptions) error {
		return s.Exports.WriteYears(c.Ctx(), w, o, func(column string) string {
			return texts.Of(c.Ctx(), "yearly", column)
		})
	})
}

func (s *site) listFiles(c web.Context) error {
	page, err := s.Archive.ListFiles(c.Ctx(), archive.FileFilter{
		Query: c.Query("q"), Damaged: c.Query("only") == "damaged",
		InPlace: c.Query("only") == "in-place",
	}, c.After())
	if err != nil {
		return err
	}
	return c.Show(archiveviews.Files(page))
}

func (s *site) showFile(c web.Context) (err error) {
	var p archiveviews.FileStory
	if p.File, err = s.Archive.File(c.Ctx(), c.ID("id")); err != nil {
		return err
	}
	p.Problems, err = s.Archive.Problems(c.Ctx(), p.File, c.After(), postgres.PageSize)
	if err != nil {
		return err
	}
	p.Findings, err = s.Fixity.Findings(c.Ctx(), 0, p.File.ID, c.Number(archiveviews.FindingsAfter))
	if err != nil {
		return err
	}
	return c.Show(archiveviews.File(p))
}

func (s *site) reindex(c web.Context) error {
	return doneUnless(s.Archive.OrderReindex(c.Ctx(), c.User()), c, "/archive", "done.reindexing")
}

func (s *site) listChecks(c web.Context) error {
	page, err := s.Fixity.Checks(c.Ctx(), c.After())
	if err != nil {
		return err
	}
	return c.Show(archiveviews.Checks(page, s.Fixity.Pace))
}

func (s *site) orderCheck(c web.Context) error {
	id, err := s.Fixity.Order(c.Ctx(), c.User())
	if err != nil {
		return err
	}
	return c.SeeOther(paths.Check(id))
}

func (s *site) showCheck(c web.Context) error {
	check, err := s.Fixity.Check(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	findings, err := s.Fixity.Findings(c.Ctx(), check.ID, 0, c.After())
	if err != nil {
		return err
	}
	return c.Show(archiveviews.Check(check, findings))
}
