package staff

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/recordviews"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) recordRoutes(r *web.Router) {
	r.Form(
		"/resources/:id/record", accounts.Catalogue, s.Following(audit.Resource, s.editResourceRecord),
	)
	r.Form("/collections/:id/record", accounts.Catalogue, s.editCollectionRecord)
	r.Get("/records/:id/export", accounts.View, s.exportRecord)
	r.Get("/records/:id/versions", accounts.View, s.listVersions)
	r.Get("/records/:id/versions/:number", accounts.View, s.showVersion)
	r.Post("/records/:id/versions/:number", accounts.Catalogue, s.showVersion)
}

func (s *site) entryOf(c web.Context, of audit.Object) (dublincore.Entry, error) {
	record, err := s.Records.RecordOf(c.Ctx(), of)
	if err != nil {
		return dublincore.Entry{}, err
	}
	return s.Records.Entry(c.Ctx(), record)
}

func (s *site) editResourceRecord(c web.Context) error {
	r, err := s.Resources.Resource(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return s.editRecord(c, r.Object(), recordviews.Editor{
		Name: r.Title, PictureID: r.Thumbnail.PictureID,
	})
}

func (s *site) editCollectionRecord(c web.Context) error {
	collection, err := s.Resources.Collection(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	page := recordviews.Editor{
		Name: collection.Title.In(texts.In(c.Ctx()).Lang), PictureID: collection.PictureID,
	}
	return s.editRecord(c, collection.Object(), page)
}

func (s *site) editRecord(c web.Context, of audit.Object, page recordviews.Editor) (err error) {
	if page.Entry, err = s.entryOf(c, of); err == nil && page.ID == 0 {
		page.Record, err = s.Records.Start(c.Ctx(), of)
	}
	if err != nil {
		return err
	}
	return formPage[dublincore.Edit]{
		initial: recordviews.Worded(c.Ctx(), page.Edit()),
		rival:   s.lastChange(c, page.Object()),
		show: func(f ui.Form, in dublincore.Edit) (_ templ.Component, err error) {
			if page.Typed, _, err = s.Records.Read(c.Ctx(), in); err == nil {
				page.Suggestions, err = s.Records.Suggestions(c.Ctx(), page.Record, in)
			}
			return recordviews.Form(page, f, in), err
		},
		more: moreOfRecord,
		refill: func(in dublincore.Edit) url.Values {
			return web.FormOf(recordviews.Worded(c.Ctx(), in)).Values
		},
		save: func(in dublincore.Edit) error {
			err := s.Records.Save(c.Ctx(), c.User(), of, in)
			return doneUnless(err, c, paths.Of(page.Object()), "done.record_"+string(in.State))
		},
	}.serve(c)
}

// moreOfRecord adds an empty row, accepts a suggestion, or dismisses one.
func moreOfRecord(in *dublincore.Edit, button string) (focus string) {
	asked, _ := url.ParseQuery(button)
	s := metadata.Statement{
		Element: metadata.Element(asked.Get("element")), Text: asked.Get("text"),
		Lang: asked.Get("lang"),
	}
	row := slices.IndexFunc(in.Statements, func(row metadata.Statement) bool {
		return row.Element == s.Element
	})
	if asked.Has("dismiss") {
		in.Dismissed = append(in.Dismissed, asked.Get("dismiss"))
	} else {
		row = in.Add(s)
	}
	return fmt.Sprintf("statements[%d].text", row)
}

func (s *site) exportRecord(c web.Context) error {
	record, err := s.Records.Record(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	entry, err := s.Records.Entry(c.Ctx(), record)
	if err != nil {
		return err
	}
	return s.SendRecord(c, entry)
}
