package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
)

// Named says what a file that is the request's body is called.
type Named struct {
	Name string `query:"name" maxLength:"240" doc:"The file's name."`
}

// incoming is the request's body, as a file of at most limit bytes.
func (in Named) incoming(ctx context.Context, limit int64) (uploads.Incoming, error) {
	c := exchangeOf(ctx)
	if c.Request().ContentLength > limit {
		return uploads.Incoming{}, &http.MaxBytesError{Limit: limit}
	}
	c.TakeTime()
	body := http.MaxBytesReader(c.Response(), c.Request().Body, limit)
	return uploads.Incoming{Name: cmp.Or(in.Name, "file"), Content: body}, nil
}

func (o op) takingFile() op {
	o.takes = binaryType
	return o
}

type fileFor struct {
	Target
	Named
}

// upload registers a change whose body is a file.
func (k kind[T, J]) upload(
	o op, limit int64, store func(context.Context, accounts.User, int64, uploads.Incoming) error,
) {
	add(k.api, o.takingFile(), func(
		ctx context.Context, by accounts.User, in *fileFor,
	) (*tagged[J], error) {
		return k.change(ctx, in.Target, func(T) error {
			file, err := in.incoming(ctx, limit)
			if err != nil {
				return err
			}
			return store(ctx, by, in.ID, file)
		})
	})
}

// Attachment is a file that belongs to an object.
type Attachment struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Size int64  `json:"size"`
}

func attachmentOf(f uploads.File) Attachment { return Attachment{f.ID, f.Name, f.Size} }

// attachments are the desk functions for the files of one kind of object.
type attachments[T any] struct {
	list   func(context.Context, T) ([]uploads.File, error)
	open   func(ctx context.Context, id, file int64) (uploads.Opened, error)
	attach func(context.Context, accounts.User, int64, uploads.Incoming) error
	detach func(ctx context.Context, by accounts.User, id, file int64) error
}

func (k kind[T, J]) attachable(needs accounts.Permission, files attachments[T]) {
	about(k, k.at("GET files", accounts.View, "List the files of "+k.name), func(
		ctx context.Context, _ int64, found T,
	) (Page[Attachment], error) {
		all, err := files.list(ctx, found)
		return wholeOf(all, attachmentOf), err
	})
	k.upload(k.at("POST files", needs, "Attach a file"), uploads.MaxAttachment, files.attach)
	k.dropping(k.at("DELETE files/{part}", needs, "Remove a file"), files.detach)
	send(k.api, k.at("GET files/{part}", accounts.View, "Fetch a file"), binaryType, func(
		c web.Context, in *Part,
	) error {
		file, err := files.open(c.Ctx(), in.ID, in.Part)
		if err != nil {
			return err
		}
		return c.SendSeekable(file.Name, file.Content)
	})
}
