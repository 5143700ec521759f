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

type storer func(ctx context.Context, by accounts.User, id int64, file uploads.Incoming) error

// upload registers a change whose body is a file.
func (k kind[T, J]) upload(o op, limit int64, store storer) {
	add(k.api, o.takingFile(), func(
		ctx context.Context, by accounts.User, in *fileFor,
	) (*tagged[J], error) {
		if _, err := k.receive(ctx, by, in, limit, store); err != nil {
			return nil, err
		}
		return k.answer(ctx, in.ID)
	})
}

// receive stores the file, and gives the object as it then is.
func (k kind[T, J]) receive(
	ctx context.Context, by accounts.User, in *fileFor, limit int64, store storer,
) (found T, err error) {
	file, tooLarge := in.incoming(ctx, limit)
	if found, err = k.target(ctx, in.Target); err != nil || tooLarge != nil {
		return found, cmp.Or(err, tooLarge)
	}
	if err := store(ctx, by, in.ID, file); err != nil {
		return found, err
	}
	return k.find(ctx, in.ID)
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
	attach storer
	detach func(ctx context.Context, by accounts.User, id, file int64) error
}

func (k kind[T, J]) attachable(needs accounts.Permission, files attachments[T]) {
	listed := func(ctx context.Context, _ int64, found T) (Page[Attachment], error) {
		all, err := files.list(ctx, found)
		return wholeOf(all, attachmentOf), err
	}
	about(k, k.at("GET files", accounts.View, "List the files of "+k.name), listed)
	ask(k.api, k.at("POST files", needs, "Attach a file").takingFile(), func(
		ctx context.Context, by accounts.User, in *fileFor,
	) (Page[Attachment], error) {
		found, err := k.receive(ctx, by, in, uploads.MaxAttachment, files.attach)
		if err != nil {
			return Page[Attachment]{}, err
		}
		return listed(ctx, in.ID, found)
	})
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
