package staff

import (
	"io"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/collectionviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) collectionRoutes(r *web.Router) {
	r.Get("/collections", accounts.View, s.listCollections)
	r.Form("/collections/new", accounts.Select, s.newCollection)
	r.Get("/collections/:id", accounts.View, s.showCollection)
	r.Post("/collections/:id", accounts.Select, s.showCollection)
	r.Form("/collections/:id/edit", accounts.Select, s.editCollection)
	r.Post("/collections/:id/delete", accounts.Select, s.deleteCollection)
	r.Post("/collections/:id/members/remove", accounts.Select, s.removeMembers)
	r.Get("/collections/:id/export", accounts.View, s.exportCollection)
	r.Form("/collections/:id/image", accounts.Select, s.replaceImage)
	r.Post("/collections/:id/image/remove", accounts.Select, s.removeImage)
	r.Form("/collections/:id/files", accounts.Select, s.attach)
	r.Get("/collections/:id/files/:file", accounts.View, s.attachment)
	r.Post("/collections/:id/files/:file/remove", accounts.Select, s.detach)
}

func (s *site) listCollections(c web.Context) error {
	page, err := s.Resources.Collections(c.Ctx(), c.Number("parent"), c.Query("q"), c.After())
	if err != nil {
		return err
	}
	return c.Show(collectionviews.List(page))
}

func (s *site) newCollection(c web.Context) error {
	return s.collectionForm(c, resources.Collection{ParentID: c.Number("parent")})
}

func (s *site) editCollection(c web.Context) error {
	collection, err := s.Resources.Collection(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return s.collectionForm(c, collection)
}

func (s *site) collectionForm(c web.Context, collection resources.Collection) error {
	return formPage[resources.CollectionDetails]{
		initial: collection.Details(),
		rival:   s.lastChange(c, collection.Object()),
		show: func(f ui.Form, _ resources.CollectionDetails) (templ.Component, error) {
			tree, err := s.Resources.Tree(c.Ctx())
			return collectionviews.Form(collection, f, tree.Without(collection.ID)), err
		},
		save: func(in resources.CollectionDetails) error {
			id, err := s.Resources.SaveCollection(c.Ctx(), c.User(), collection.ID, in)
			return doneUnless(err, c, paths.Collection(id), "done.saved")
		},
	}.serve(c)
}

// showCollection also takes pasted addresses. It answers with the page itself,
// on which the lines that were refused are left to be mended.
func (s *site) showCollection(c web.Context) error {
	return formPage[resources.Paste]{
		show: func(f ui.Form, _ resources.Paste) (templ.Component, error) {
			page, err := s.collectionPage(c)
			return collectionviews.Show(page, f, nil), err
		},
		save: func(in resources.Paste) error {
			report, err := s.Resources.Paste(c.Ctx(), c.User(), c.ID("id"), in)
			if err != nil {
				return err
			}
			page, err := s.collectionPage(c)
			if err != nil {
				return err
			}
			in.Text = report.Left()
			return c.Show(collectionviews.Show(page, web.FormOf(in), &report))
		},
	}.serve(c)
}

func (s *site) collectionPage(c web.Context) (p collectionviews.Page, err error) {
	ctx, id := c.Ctx(), c.ID("id")
	if p.Collection, err = s.Resources.Collection(ctx, id); err != nil {
		return p, err
	}
	if p.ParentID != 0 {
		if p.Parent, err = s.Resources.Collection(ctx, p.ParentID); err != nil {
			return p, err
		}
	}
	if p.Children, err = s.Resources.Collections(ctx, id, "", 0); err != nil {
		return p, err
	}
	if p.Members, err = s.Resources.Members(ctx, id, c.Query("q"), c.After()); err != nil {
		return p, err
	}
	if p.Files, err = s.Resources.Attachments(ctx, p.Collection); err != nil {
		return p, err
	}
	if p.Record, err = s.entryOf(c, p.Object()); err != nil {
		return p, err
	}
	p.History, err = s.historyOf(c, p.Object())
	return p, err
}

func (s *site) deleteCollection(c web.Context) error {
	err := s.Resources.DeleteCollection(c.Ctx(), c.User(), c.ID("id"))
	return doneUnless(err, c, "/collections", "done.removed")
}

func (s *site) removeMembers(c web.Context) error {
	f, err := web.ReadForm(c, &struct{}{})
	if err == nil {
		err = s.Resources.RemoveMembers(c.Ctx(), c.User(), c.ID("id"), numbers(f.Values["ids"]))
	}
	return doneUnless(err, c, paths.Collection(c.ID("id")), "done.saved")
}

func (s *site) exportCollection(c web.Context) error {
	if _, err := s.Resources.Collection(c.Ctx(), c.ID("id")); err != nil {
		return err
	}
	return s.sendTable(c, "collection", func(w io.Writer, o sheet.WriteOptions) error {
		return s.Resources.ExportCollection(c.Ctx(), w, c.ID("id"), texts.In(c.Ctx()).Lang, o)
	})
}
