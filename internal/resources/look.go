package resources

import (
	"bytes"
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

type lookArgs struct {
	ID int64 `json:"id"`
	// First also fills in what the resource's details lack.
	First bool `json:"first"`
}

func (lookArgs) Kind() string { return "resources.look" }

func (lookArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: lookQueue, MaxAttempts: 3}
}

// Suggest reads a title, a description and a language from a live page.
func (d *Desk) Suggest(
	ctx context.Context, by accounts.User, u weburl.URL,
) (_ livesite.Page, err error) {
	defer fault.Wrap(&err, "read the live page")
	if err := by.May(accounts.Select); err != nil {
		return livesite.Page{}, err
	}
	return d.visitor.Read(ctx, u)
}

// CanPhotograph reports whether thumbnails can be taken from live sites.
func (d *Desk) CanPhotograph() bool { return d.visitor.CanPhotograph() }

// Prepare has those resources looked at that never were, such as imported ones.
func (d *Desk) Prepare(ctx context.Context, by accounts.User, list ...Resource) (err error) {
	defer fault.Wrap(&err, "ask for thumbnails")
	for _, r := range list {
		if r.Thumbnail.tried {
			continue
		}
		err := d.changeAs(ctx, by, r.ID, func(tx pgx.Tx, r Resource) error {
			if r.Thumbnail.tried {
				return nil
			}
			return d.askForLook(ctx, tx, r)
		})
		if err := unlessMerged(err); err != nil {
			return err
		}
	}
	return nil
}

// Retake has a new thumbnail taken from the live site.
func (d *Desk) Retake(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "ask for a thumbnail of resource %d", id)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, r Resource) error {
		if r.Thumbnail.Coming(d.clock.Now()) {
			return nil
		}
		if err := d.askForLook(ctx, tx, r); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "resource.retake", r, nil))
	})
}

func (d *Desk) askForLook(ctx context.Context, tx pgx.Tx, r Resource) error {
	asked := Thumbnail{Picture: r.Thumbnail.Picture, askedAt: new(d.clock.Now())}
	if err := putThumbnail(ctx, tx, r.ID, asked); err != nil {
		return err
	}
	_, err := d.queue.InsertTx(ctx, tx, lookArgs{ID: r.ID, First: !r.Thumbnail.tried}, nil)
	return err
}

func (d *Desk) look(ctx context.Context, args lookArgs) (err error) {
	defer fault.Wrap(&err, "look at the site of resource %d", args.ID)
	r, err := d.Resource(ctx, args.ID)
	if err != nil {
		return unlessMerged(err)
	}
	optedOut, err := d.above.OptedOut(ctx, r.Seed.URL)
	if err == nil && args.First && !optedOut {
		err = d.fillIn(ctx, r)
	}
	if err != nil || r.Thumbnail.askedAt == nil {
		return unlessMerged(err)
	}
	photo, failure := []byte(nil), fault.ErrBlocked
	if !optedOut {
		photo, failure = d.visitor.Photograph(ctx, r.Seed.URL)
	}
	return unlessMerged(d.change(ctx, r.ID, func(tx pgx.Tx, r Resource) error {
		switch {
		case r.Thumbnail.askedAt == nil:
			return nil // A curator's own picture came first.
		case failure != nil:
			return putThumbnail(ctx, tx, r.ID, Thumbnail{Picture: r.Thumbnail.Picture, Failed: true})
		}
		return d.replaceThumbnail(ctx, tx, r, bytes.NewReader(photo), Picture{})
	}))
}

// fillIn takes from the live page what nobody has typed. A page that cannot be
// read gives nothing.
func (d *Desk) fillIn(ctx context.Context, seen Resource) error {
	page, _ := d.visitor.Read(ctx, seen.Seed.URL)
	return d.change(ctx, seen.ID, func(tx pgx.Tx, old Resource) error {
		if old.Seed.URL != seen.Seed.URL {
			return nil
		}
		r := old
		if r.Title == titleFor(r.Seed.URL) {
			r.Title = cmp.Or(page.Title, r.Title)
		}
		r.Description = cmp.Or(r.Description, page.Description)
		r.Language = cmp.Or(r.Language, page.Language)
		return d.save(ctx, tx, system, "resource.fill", old, r)
	})
}
