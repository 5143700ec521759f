package qa

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/weburl"
)

// MaxPatch is the most addresses that one patch fetches, and that replay notes for one result.
const MaxPatch = 1000

// NoteMiss keeps an address that replay lacked for a page of that time, so that a patch of the
// page's result fetches it.
func (d *Desk) NoteMiss(ctx context.Context, pageAt time.Time, w crawl.Wanted) error {
	id, err := d.queries().ResultAt(ctx, db.ResultAtParams{Site: w.Via.Site(), At: pageAt})
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	return addMiss(ctx, d.queries(), id, w)
}

func addMiss(ctx context.Context, q *db.Queries, id int64, w crawl.Wanted) error {
	// A link to another site was never meant to be harvested.
	if w.Link && w.URL.Site() != w.Via.Site() || !findings.Matters(w.URL, w.Via) {
		return nil
	}
	return q.AddMiss(ctx, db.AddMissParams{
		ID: id, URL: w.URL.String(), Via: w.Via.String(), IsLink: w.Link, Most: MaxPatch,
	})
}

// Misses lists what replay has lacked since the result's last patch.
func (d *Desk) Misses(ctx context.Context, id int64) (_ []crawl.Wanted, err error) {
	defer fault.Wrap(&err, "list what replay missed of result %d", id)
	rows, err := d.queries().Misses(ctx, id)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.MissesRow) (crawl.Wanted, error) {
		u, err := weburl.Parse(row.URL)
		via, failure := weburl.Parse(row.Via)
		return crawl.Wanted{URL: u, Via: via, Link: row.IsLink}, cmp.Or(err, failure)
	})
}

// wanted gives what replay has missed, and then what the crawl has.
func (d *Desk) wanted(ctx context.Context, item Item) ([]crawl.Wanted, error) {
	list, err := d.Misses(ctx, item.ID)
	if err != nil {
		return nil, err
	}
	tally, err := d.patchedTally(ctx, item.Result)
	if err != nil {
		return nil, err
	}
	if list = append(list, tally.Wanted()...); len(list) == 0 {
		return nil, fault.Field(fault.Whole, "nothing_to_patch")
	}
	return list[:min(len(list), MaxPatch)], nil
}
