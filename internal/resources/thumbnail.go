package resources

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Picture is a thumbnail's image, with what it shows.
type Picture struct {
	// PictureID names an upload, or is 0.
	PictureID int64
	URL       weburl.URL
	TakenAt   time.Time
	// Chosen says that a curator has put it there.
	Chosen bool
}

// Thumbnail is a resource's picture, and how the last look at its site went.
type Thumbnail struct {
	Picture
	Failed bool

	askedAt *time.Time
	tried   bool
}

// lookPatience is how long a look may take before it counts as lost.
const lookPatience = 5 * time.Minute

// Coming reports whether a new picture is on its way.
func (t Thumbnail) Coming(now time.Time) bool {
	return t.askedAt != nil && now.Sub(*t.askedAt) < lookPatience
}

// SetThumbnail replaces a resource's thumbnail with a curator's picture.
func (d *Desk) SetThumbnail(
	ctx context.Context, by accounts.User, id int64, in uploads.Incoming,
) (err error) {
	defer fault.Wrap(&err, "replace the thumbnail of resource %d", id)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, r Resource) error {
		if err := d.replaceThumbnail(ctx, tx, r, in.Content, Picture{Chosen: true}); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "resource.thumbnail", r, nil))
	})
}

// OfferThumbnail takes a crawl's screenshot of the main seed, unless a curator has chosen one.
func (d *Desk) OfferThumbnail(
	ctx context.Context, id int64, seed weburl.URL, at time.Time, screenshot []byte,
) (err error) {
	defer fault.Wrap(&err, "give resource %d a thumbnail", id)
	return unlessMerged(d.change(ctx, id, func(tx pgx.Tx, r Resource) error {
		if r.Thumbnail.Chosen || r.Seed.URL != seed {
			return nil
		}
		return d.replaceThumbnail(ctx, tx, r, bytes.NewReader(screenshot), Picture{TakenAt: at})
	}))
}

// replaceThumbnail takes the present time unless the picture has its own.
func (d *Desk) replaceThumbnail(
	ctx context.Context, tx pgx.Tx, r Resource, content io.Reader, p Picture,
) error {
	stored, err := uploads.PutPicture(ctx, tx, content)
	if err != nil {
		return err
	}
	p.PictureID, p.URL, p.TakenAt = stored.ID, r.Seed.URL, cmp.Or(p.TakenAt, d.clock.Now())
	if err := putThumbnail(ctx, tx, r.ID, Thumbnail{Picture: p}); err != nil {
		return err
	}
	return uploads.Delete(ctx, tx, r.Thumbnail.PictureID)
}

func putThumbnail(ctx context.Context, tx pgx.Tx, id int64, t Thumbnail) error {
	return db.New(tx).PutThumbnail(ctx, db.PutThumbnailParams{
		ResourceID: id, PictureID: postgres.Nullable(t.PictureID), AskedAt: t.askedAt, Failed: t.Failed,
		URL: t.URL.String(), TakenAt: postgres.Nullable(t.TakenAt), Chosen: t.Chosen,
	})
}
