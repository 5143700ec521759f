package resources

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/uploads"
)

// Picture opens a thumbnail or a collection's image.
func (d *Desk) Picture(ctx context.Context, id int64) (uploads.Opened, error) {
	file, err := uploads.Open(ctx, d.pool, id)
	if err == nil && !file.Picture {
		return uploads.Opened{}, fault.ErrNotFound
	}
	return file, err
}

// SetImage gives a collection its image.
func (d *Desk) SetImage(
	ctx context.Context, by accounts.User, id int64, in uploads.Incoming,
) (err error) {
	defer fault.Wrap(&err, "replace the image of collection %d", id)
	return d.changeCollection(ctx, by, id, func(tx pgx.Tx, c Collection) error {
		return d.setImage(ctx, tx, by.Actor(), c, in.Content)
	})
}

func (d *Desk) setImage(
	ctx context.Context, tx pgx.Tx, by audit.Actor, c Collection, content io.Reader,
) error {
	stored, err := uploads.PutPicture(ctx, tx, content)
	if err != nil {
		return err
	}
	return d.swapImage(ctx, tx, by, c, stored.ID)
}

// RemoveImage leaves a collection without an image.
func (d *Desk) RemoveImage(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "remove the image of collection %d", id)
	return d.changeCollection(ctx, by, id, func(tx pgx.Tx, c Collection) error {
		return d.swapImage(ctx, tx, by.Actor(), c, 0)
	})
}

func (d *Desk) swapImage(
	ctx context.Context, tx pgx.Tx, by audit.Actor, c Collection, pictureID int64,
) error {
	params := db.SetCollectionPictureParams{ID: c.ID, PictureID: postgres.Nullable(pictureID)}
	if err := db.New(tx).SetCollectionPicture(ctx, params); err != nil {
		return err
	}
	if err := uploads.Delete(ctx, tx, c.PictureID); err != nil {
		return err
	}
	return audit.Write(ctx, tx, d.collectionEntry(by, "collection.image", c))
}

// Attachments lists a collection's files.
func (d *Desk) Attachments(ctx context.Context, c Collection) ([]uploads.File, error) {
	return uploads.Files(ctx, d.pool, c.FileIDs...)
}

// Attachment opens one of a collection's files.
func (d *Desk) Attachment(ctx context.Context, id, fileID int64) (uploads.Opened, error) {
	c, err := d.Collection(ctx, id)
	if err != nil || !slices.Contains(c.FileIDs, fileID) {
		return uploads.Opened{}, cmp.Or(err, fault.ErrNotFound)
	}
	return uploads.Open(ctx, d.pool, fileID)
}

// Attach adds a file to a collection.
func (d *Desk) Attach(
	ctx context.Context, by accounts.User, id int64, in uploads.Incoming,
) (err error) {
	defer fault.Wrap(&err, "attach a file to collection %d", id)
	return d.changeCollection(ctx, by, id, func(tx pgx.Tx, c Collection) error {
		return d.attach(ctx, tx, by.Actor(), c, in)
	})
}

func (d *Desk) attach(
	ctx context.Context, tx pgx.Tx, by audit.Actor, c Collection, in uploads.Incoming,
) error {
	file, err := uploads.Put(ctx, tx, in, uploads.MaxAttachment)
	if err != nil {
		return err
	}
	params := db.InsertCollectionFileParams{CollectionID: c.ID, UploadID: file.ID}
	if err := db.New(tx).InsertCollectionFile(ctx, params); err != nil {
		return err
	}
	change := audit.Change{Field: "file", To: file.Name}
	return audit.Write(ctx, tx, d.collectionEntry(by, "collection.attach", c, change))
}

// Detach deletes one of a collection's files.
func (d *Desk) Detach(ctx context.Context, by accounts.User, id, fileID int64) (err error) {
	defer fault.Wrap(&err, "remove a file from collection %d", id)
	return d.changeCollection(ctx, by, id, func(tx pgx.Tx, c Collection) error {
		file, err := postgres.One(uploads.Files(ctx, tx, fileID))
		if err != nil || !slices.Contains(c.FileIDs, fileID) {
			return cmp.Or(err, fault.ErrNotFound)
		}
		if err := uploads.Delete(ctx, tx, fileID); err != nil {
			return err
		}
		change := audit.Change{Field: "file", From: file.Name}
		return audit.Write(ctx, tx, d.collectionEntry(by.Actor(), "collection.detach", c, change))
	})
}
