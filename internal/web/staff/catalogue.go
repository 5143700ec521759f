package staff

import (
	"math"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/recordviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) catalogueRoutes(r *web.Router) {
	r.Get("/records", accounts.View, s.listRecords)
	r.Get("/records/export", accounts.View, s.exportRecords)
	r.Form("/records/bulk", accounts.Catalogue, s.changeRecords)
	r.Post("/records/start", accounts.Catalogue, s.startRecords)
	r.Get("/subjects", accounts.View, s.listSubjects)
	r.Get("/subjects/options", accounts.View, s.subjectOptions)
}

func recordFilter(c web.Context) dublincore.Filter {
	return dublincore.Filter{
		Query: c.Query("q"), State: dublincore.State(c.Query("state")),
		Kind:       audit.Kind(c.Query("kind")),
		Incomplete: c.Query("incomplete") != "", Subject: c.Number("subject"),
		Collection: c.Number("collection"),
	}
}

func (s *site) listRecords(c web.Context) (err error) {
	l := recordviews.Listing{Filter: recordFilter(c)}
	if l.Page, err = s.Records.List(c.Ctx(), l.Filter, c.After()); err != nil {
		return err
	}
	if l.Counts, err = s.Records.Counts(c.Ctx()); err != nil {
		return err
	}
	if l.Tree, err = s.Resources.Tree(c.Ctx()); err != nil {
		return err
	}
	waiting, err := s.Records.Waiting(c.Ctx(), 0)
	if l.Waiting = waiting.Total; err != nil {
		return err
	}
	return c.Show(recordviews.List(l))
}

// chosenRecords are the ticked ones, or else all that the filter selects.
func (s *site) chosenRecords(c web.Context, most int32) ([]int64, error) {
	if ids := numbers(c.QueryParams()["ids"]); len(ids) > 0 {
		return ids, nil
	}
	return s.Records.Matching(c.Ctx(), recordFilter(c), most)
}

func (s *site) exportRecords(c web.Context) error {
	ids, err := s.chosenRecords(c, math.MaxInt32)
	if err != nil {
		return err
	}
	return s.SendRecords(c, ids)
}

// recordsForm carries a digest of the records that the page spoke of.
type recordsForm struct {
	dublincore.Bulk
	Digest string `form:"digest"`
}

func (s *site) changeRecords(c web.Context) error {
	ids, err := s.chosenRecords(c, dublincore.MaxBulk+1)
	if err != nil {
		return err
	}
	b := recordviews.Bulk{Count: len(ids), Digest: digest(ids)}
	return formPage[recordsForm]{
		show: func(f ui.Form, in recordsForm) (_ templ.Component, err error) {
			if b.First, err = s.Records.Records(c.Ctx(), ids[:min(len(ids), shownOfBulk)]); err == nil {
				b.Typed, _, err = s.Records.Read(c.Ctx(), dublincore.Edit{Subjects: in.Subjects})
			}
			return recordviews.ChangeAll(b, f), err
		},
		save: func(in recordsForm) error {
			if in.Digest != b.Digest {
				return fault.Field(fault.Whole, "list_changed")
			}
			err := s.Records.ChangeAll(c.Ctx(), c.User(), ids, in.Bulk)
			return doneUnless(err, c, recordviews.ListPath(c.Ctx()), "done.records_changed")
		},
	}.serve(c)
}

func (s *site) startRecords(c web.Context) error {
	return doneUnless(
		s.Records.StartAll(c.Ctx(), c.User()), c, "/records?state=draft", "done.records_started",
	)
}

func (s *site) listSubjects(c web.Context) error {
	page, err := s.Records.Subjects(c.Ctx(), c.Query("scheme"), c.Query("q"), c.After())
	if err != nil {
		return err
	}
	schemes, err := s.Records.Schemes(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(recordviews.Subjects(page, schemes))
}

func (s *site) subjectOptions(c web.Context) error {
	page, err := s.Records.Subjects(c.Ctx(), "", c.Query("q"), 0)
	if err != nil {
		return err
	}
	return c.Show(recordviews.SubjectOptions(page.Items))
}
