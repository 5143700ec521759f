package staff

import (
	"encoding/json"
	"io"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/importviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) importRoutes(r *web.Router) {
	r.Form("/resources/import", accounts.Select, s.stage("resources"))
	r.Form("/contracts/import", accounts.Contract, s.stage("contracts"))
	r.Form("/takedowns/import", accounts.Contract, s.stage("takedowns"))
	r.Form("/records/import", accounts.Catalogue, s.stage("records"))
	r.Form("/subjects/import", accounts.Catalogue, s.stage("subjects"))
	// Each import admits those who may import its kind.
	r.Form("/imports/:id", accounts.View, s.showImport)
	r.Post("/imports/:id/confirm", accounts.View, s.confirmImport)
	r.Get("/imports/:id/rejected", accounts.View, s.rejectedRows)
}

func (s *site) stage(kind string) web.Handler {
	return func(c web.Context) error {
		return uploadPage{
			limit: sheet.MaxBytes,
			show: func(f ui.Form) (templ.Component, error) {
				recent, err := s.Imports.Recent(c.Ctx(), kind)
				return importviews.Start(kind, f, recent), err
			},
			save: func(in uploads.Incoming) error {
				id, err := s.Imports.Stage(c.Ctx(), c.User(), kind, in)
				if err != nil {
					return err
				}
				return c.SeeOther(paths.Import(id))
			},
		}.serve(c)
	}
}

func (s *site) showImport(c web.Context) error {
	staged, err := s.Imports.Staged(c.Ctx(), c.User(), c.ID("id"))
	if err != nil {
		return err
	}
	return formPage[imports.Mapping]{
		initial: staged.Mapping(),
		show: func(f ui.Form, _ imports.Mapping) (templ.Component, error) {
			rows, err := s.Imports.Rows(c.Ctx(), staged, imports.Outcome(c.Query("outcome")), c.After())
			page := importviews.Import{
				Staged: staged, Rows: rows, Form: f, Stalled: staged.Stalled(s.Clock.Now()),
			}
			if err == nil && staged.Effect != nil {
				err = json.Unmarshal(staged.Effect, &page.Impact)
			}
			return importviews.Show(page), err
		},
		save: func(in imports.Mapping) error {
			if err := s.Imports.Preview(c.Ctx(), c.User(), staged, in); err != nil {
				return err
			}
			return c.SeeOther(paths.Import(staged.ID))
		},
	}.serve(c)
}

func (s *site) confirmImport(c web.Context) error {
	staged, err := s.Imports.Staged(c.Ctx(), c.User(), c.ID("id"))
	if err != nil {
		return err
	}
	var in imports.Confirmation
	if _, err := web.ReadForm(c, &in); err != nil {
		return err
	}
	if err := s.Imports.Confirm(c.Ctx(), c.User(), staged, in); err != nil {
		return err
	}
	return c.SeeOther(paths.Import(staged.ID))
}

func (s *site) rejectedRows(c web.Context) error {
	staged, err := s.Imports.Staged(c.Ctx(), c.User(), c.ID("id"))
	if err != nil {
		return err
	}
	return s.sendTable(c, "rejected", func(w io.Writer, o sheet.WriteOptions) error {
		explain := func(problems fault.Invalid) string { return importviews.Explain(c.Ctx(), problems) }
		table, err := imports.NewRejects(w, staged.Columns, staged.Layout, o, explain)
		if err != nil {
			return err
		}
		return s.Imports.WriteRejected(c.Ctx(), staged, table)
	})
}
