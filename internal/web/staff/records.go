package staff

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/recordviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) recordRoutes(r *web.Router) {
	r.Get("/records", accounts.View, s.listRecords)
	r.Form("/resources/:id/record", accounts.Catalogue, s.Following(audit.Resource, s.editRecord))
}

func (s *site) listRecords(c web.Context) error {
	filter := dublincore.Filter{Query: c.Query("q"), State: dublincore.State(c.Query("state"))}
	page, err := s.Records.List(c.Ctx(), filter, c.After())
	if err != nil {
		return err
	}
	waiting, err := s.Records.Waiting(c.Ctx(), 0)
	if err != nil {
		return err
	}
	return c.Show(recordviews.List(page, waiting.Total))
}

func (s *site) editRecord(c web.Context) error {
	r, err := s.Resources.Resource(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	record, err := s.Records.RecordOf(c.Ctx(), r.ID)
	if err != nil {
		return err
	}
	rights, err := s.RightsTo(c, r.Seed.URL)
	if err != nil {
		return err
	}
	return formPage[dublincore.Edit]{
		initial: record.Edit(r, rights.Contract.Publisher),
		rival:   s.lastChange(c, record.Object()),
		show: func(f ui.Form, in dublincore.Edit) (templ.Component, error) {
			return recordviews.Form(r, record, f, in.Statements), nil
		},
		more: func(in *dublincore.Edit, of string) string {
			in.Statements = append(in.Statements, dublincore.Statement{Element: dublincore.Element(of)})
			return fmt.Sprintf("statements[%d].text", len(in.Statements)-1)
		},
		save: func(in dublincore.Edit) error {
			if err := s.Records.Save(c.Ctx(), c.User(), r.ID, in); err != nil {
				return err
			}
			return done(c, paths.Resource(r.ID), "done.record_"+string(in.State))
		},
	}.serve(c)
}
