package qa

import (
	"bytes"
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/picture"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/qa/visual"
	"github.com/waadmin/waadmin/internal/weburl"
)

// ReplayDue does the visual checks that are still to come. Without a Chromium it does nothing.
func (d *Desk) ReplayDue(ctx context.Context) error {
	if d.c.Chromium == "" {
		return nil
	}
	var stage *visual.Stage
	var failures error
	for id := int64(0); ; {
		var err error
		if id, err = d.queries().NextToReplay(ctx, id); errors.Is(err, pgx.ErrNoRows) {
			return failures
		} else if err != nil {
			return err
		}
		if stage == nil {
			stage = visual.Open(d.c.Chromium, d.c.Replay())
			defer stage.Close()
		}
		failures = cmp.Or(failures, d.replay(ctx, stage, id))
	}
}

// replaying is one result's visual check.
type replaying struct {
	pages   []findings.Replayed
	misses  []crawl.Wanted
	picture []byte
}

func (d *Desk) replay(ctx context.Context, stage *visual.Stage, id int64) (err error) {
	defer fault.Wrap(&err, "replay result %d", id)
	item, err := d.Item(ctx, id)
	settings, failure := d.Settings(ctx)
	if err := cmp.Or(err, failure); err != nil {
		return err
	}
	home := findings.Visit{URL: item.Landing.String(), At: item.CapturedAt}
	visits := []findings.Visit{home}
	// What has failed needs only its picture.
	if item.Automatic != findings.Fail {
		visits = append(visits, item.Facts.Pages...)
	}
	r := replaying{pages: []findings.Replayed{}}
	for _, visit := range visits[:min(len(visits), int(settings.VisualPages))] {
		if err := d.replayPage(ctx, stage, &r, visit, item); err != nil {
			return err
		}
	}
	return d.inTx(ctx, func(tx pgx.Tx) error {
		q := db.New(tx)
		current, err := q.SetReplayed(ctx, db.SetReplayedParams{
			ResultID: id, Replayed: encode(r.pages), Facts: encode(item.Facts),
		})
		if err != nil || current == 0 {
			return err
		}
		if r.picture != nil {
			err = q.PutPicture(ctx, db.PutPictureParams{ResultID: id, Jpeg: r.picture})
		}
		for _, miss := range r.misses {
			if err == nil {
				err = addMiss(ctx, q, id, miss)
			}
		}
		if err != nil {
			return err
		}
		return d.judgeAgain(ctx, tx, item.Result)
	})
}

func (d *Desk) replayPage(
	ctx context.Context, stage *visual.Stage, r *replaying, visit findings.Visit, item Item,
) error {
	u, err := weburl.Parse(visit.URL)
	if err != nil {
		return err
	}
	rights, err := d.c.Access.Decide(ctx, access.Capture{URL: u, At: visit.At})
	if err != nil || rights.Level == access.Blocked {
		return err
	}
	var live sight
	if item.Shown > 0 {
		if live, err = d.seenLive(ctx, u, visit.At); err != nil {
			return err
		}
	}
	shown, err := stage.Show(ctx, u, visit.At, live.text != nil)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		// A page that hangs would do so each time.
		d.c.Log.WarnContext(ctx, "a page did not replay", "url", u, "error", err)
	}
	page := findings.Replayed{
		URL: visit.URL, Picture: -1, Text: visual.TextLikeness(string(live.text), shown.Text),
		Asked: int64(len(shown.Loaded)),
	}
	if before, _, err := d.c.Archive.ReadView(ctx, live.picture); err == nil {
		page.Picture = visual.PictureLikeness(before, shown.Before)
	}
	for _, missed := range shown.Missed {
		if findings.Matters(missed, u) {
			page.Missed = append(page.Missed, missed.String())
			r.misses = append(r.misses, crawl.Wanted{URL: missed, Via: u})
		}
	}
	if r.pages = append(r.pages, page); u == item.Landing {
		r.picture, _ = picture.Thumbnail(bytes.NewReader(shown.Before)) // There may be none.
	}
	return nil
}

// Picture gives a result's home page as replay showed it, unless a takedown has blocked it since.
func (d *Desk) Picture(ctx context.Context, id int64) (_ []byte, err error) {
	defer fault.Wrap(&err, "find the picture of result %d", id)
	r, err := d.c.Harvests.Result(ctx, id)
	if err != nil || r.Landing.IsZero() {
		return nil, cmp.Or(err, fault.ErrNotFound)
	}
	rights, err := d.c.Access.Decide(ctx, access.Capture{URL: r.Landing, At: r.CapturedAt})
	if err != nil || rights.IsTakenDown() {
		return nil, cmp.Or(err, fault.ErrBlocked)
	}
	return postgres.Found(d.queries().Picture(ctx, id))
}
