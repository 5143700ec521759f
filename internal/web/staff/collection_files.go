package staff

import (
	"context"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/collectionviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) replaceImage(c web.Context) error {
	return s.uploadToCollection(c, uploads.MaxPicture, collectionviews.Image, s.Resources.SetImage)
}

func (s *site) attach(c web.Context) error {
	return s.uploadToCollection(c, uploads.MaxAttachment, collectionviews.Attach, s.Resources.Attach)
}

func (s *site) uploadToCollection(
	c web.Context, limit int64, view func(resources.Collection, ui.Form) templ.Component,
	save func(context.Context, accounts.User, int64, uploads.Incoming) error,
) error {
	collection, err := s.Resources.Collection(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return uploadPage{
		limit: limit,
		show:  func(f ui.Form) (templ.Component, error) { return view(collection, f), nil },
		save: func(in uploads.Incoming) error {
			err := save(c.Ctx(), c.User(), collection.ID, in)
			return doneUnless(err, c, paths.Collection(collection.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) removeImage(c web.Context) error {
	err := s.Resources.RemoveImage(c.Ctx(), c.User(), c.ID("id"))
	return doneUnless(err, c, paths.Collection(c.ID("id")), "done.removed")
}

func (s *site) attachment(c web.Context) error {
	file, err := s.Resources.Attachment(c.Ctx(), c.ID("id"), c.ID("file"))
	if err != nil {
		return err
	}
	return c.SendSeekable(file.Name, file.Content)
}

func (s *site) detach(c web.Context) error {
	err := s.Resources.Detach(c.Ctx(), c.User(), c.ID("id"), c.ID("file"))
	return doneUnless(err, c, paths.Collection(c.ID("id")), "done.removed")
}
