package harvests

import (
	"context"
	"errors"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

type thumbnailArgs struct{ jobID }

func (thumbnailArgs) Kind() string { return "harvests.thumbnails" }

// takeThumbnails offers each resource of a finished job the screenshot of its first page.
func (d *Desk) takeThumbnails(ctx context.Context, job thumbnailArgs) error {
	params := db.SeedsOfJobParams{RunID: job.RunID, Job: job.Number}
	seeds, err := db.New(d.pool).SeedsOfJob(ctx, params)
	if err != nil {
		return err
	}
	ids := postgres.Map(seeds, func(row db.SeedsOfJobRow) int64 { return row.ID })
	return postgres.Each(ctx, ids, d.Results, func(r Result) error {
		if r.ResourceID == 0 || r.Landing.IsZero() || r.Stop == crawl.Moved {
			return nil
		}
		if err := d.offerThumbnail(ctx, r); !errors.Is(err, fault.ErrNotFound) {
			return err
		}
		return nil
	})
}

func (d *Desk) offerThumbnail(ctx context.Context, r Result) error {
	view, err := d.archive.ViewOf(ctx, r.Landing, r.CapturedAt)
	if err != nil {
		return err
	}
	picture, profiled, err := d.archive.ReadView(ctx, view.Picture)
	if err != nil || profiled {
		return err
	}
	return d.resources.OfferThumbnail(ctx, r.ResourceID, r.Seed, r.CapturedAt, picture)
}
