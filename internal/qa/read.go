package qa

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/qa/hollow"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

// reading is a result with what its log and its pages tell.
type reading struct {
	harvests.Result
	facts findings.Facts
	// mends is the result that this one's run was to mend, or zero. A patch has that one's facts.
	mends harvests.Result
}

// read takes the results of one job.
func (d *Desk) read(ctx context.Context, results []harvests.Result) ([]reading, error) {
	if len(results) == 0 {
		return nil, nil
	}
	mends, err := d.mendedBy(ctx, results[0])
	if err != nil {
		return nil, err
	}
	if results[0].Purpose == harvests.Patch && mends.ID != 0 {
		tally, err := d.patchedTally(ctx, mends)
		if err != nil {
			return nil, err
		}
		facts, err := d.factsOf(ctx, mends, tally)
		return []reading{{results[0], facts, mends}}, err
	}
	tallies, err := d.tallies(ctx, results)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(results, func(r harvests.Result) (reading, error) {
		facts, err := d.factsOf(ctx, r, tallies[r.Seed.String()])
		return reading{r, facts, mends}, err
	})
}

func (d *Desk) mendedBy(ctx context.Context, r harvests.Result) (harvests.Result, error) {
	id, err := d.queries().MendOfRun(ctx, r.RunID)
	if errors.Is(err, pgx.ErrNoRows) {
		return harvests.Result{}, nil
	} else if err != nil {
		return harvests.Result{}, err
	}
	return d.c.Harvests.Result(ctx, id)
}

// tallies reads the log that the results share, once.
func (d *Desk) tallies(
	ctx context.Context, results []harvests.Result,
) (map[string]*findings.Tally, error) {
	bySeed := map[string]*findings.Tally{}
	for _, r := range results {
		bySeed[r.Seed.String()] = findings.NewTally(r.Result)
	}
	return bySeed, d.c.Harvests.EachLine(ctx, results[0], func(l crawl.Line) {
		if tally := bySeed[l.Seed]; tally != nil {
			tally.Add(l)
		}
	})
}

func (d *Desk) patchedTally(ctx context.Context, r harvests.Result) (*findings.Tally, error) {
	tallies, err := d.tallies(ctx, []harvests.Result{r})
	if err != nil {
		return nil, err
	}
	tally := tallies[r.Seed.String()]
	tally.StartPatches()
	ids, err := d.queries().PatchesOf(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	return tally, postgres.Each(ctx, ids, d.c.Harvests.Results, func(patch harvests.Result) error {
		return d.c.Harvests.EachLine(ctx, patch, tally.Add)
	})
}

func (d *Desk) factsOf(
	ctx context.Context, r harvests.Result, tally *findings.Tally,
) (f findings.Facts, err error) {
	if f = tally.Facts(); r.Landing.IsZero() || !r.Captured() {
		return f, nil
	}
	if f.Home, err = d.readPage(ctx, r, r.Landing); err != nil || f.Alike.Count == 0 {
		return f, err
	}
	if sample, unreadable := weburl.Parse(f.Alike.Examples[0]); unreadable == nil {
		f.Sample, err = d.readPage(ctx, r, sample)
		f.Sample.Words = nil
	}
	return f, err
}

// readPage gives zero for what is no HTML, or cannot be read for good.
func (d *Desk) readPage(
	ctx context.Context, r harvests.Result, u weburl.URL,
) (home findings.Home, _ error) {
	doc, at, err := d.openPage(ctx, r, u)
	if errors.Is(err, fault.ErrNotFound) || archive.IsDamage(err) {
		return home, nil
	} else if err != nil {
		return home, err
	}
	page := hollow.Read(links.Markup(doc))
	if r.Shown > 0 {
		seen, err := d.seenLive(ctx, u, at)
		if err != nil {
			return home, err
		}
		if seen.text != nil {
			page = page.AsShown(string(seen.text))
		}
	}
	if home = findings.HomeOf(page); page.Refreshes {
		for _, link := range links.Find(doc) {
			if link.Kind == links.Refresh && link.URL.Site() != r.Seed.Site() {
				home.LeadsTo = link.URL.String()
			}
		}
	}
	return home, nil
}

func (d *Desk) openPage(
	ctx context.Context, r harvests.Result, u weburl.URL,
) (doc links.Document, at time.Time, _ error) {
	capture, err := d.captureOf(ctx, r, u)
	if err != nil {
		return doc, at, err
	}
	stored, err := d.c.Archive.Open(ctx, capture)
	if err != nil {
		return doc, at, err
	}
	defer stored.Body.Close()
	doc = links.Document{URL: u, ContentType: stored.Header.Get("Content-Type")}
	body, err := replay.Decoded(stored)
	if err != nil || stored.Status != http.StatusOK || !strings.Contains(doc.ContentType, "html") {
		return doc, at, fault.ErrNotFound
	}
	// A body that breaks off is judged by what came of it.
	doc.Body, _ = io.ReadAll(io.LimitReader(body, hollow.MaxBytes))
	return doc, capture.At, ctx.Err()
}

// captureOf tells a result's own home page from that of another run at the same time.
func (d *Desk) captureOf(
	ctx context.Context, r harvests.Result, u weburl.URL,
) (archive.Capture, error) {
	found, err := d.c.Archive.Closest(ctx, u, r.CapturedAt)
	if err != nil || u != r.Landing || found.Digest == r.Digest {
		return found, err
	}
	from := r.CapturedAt.Truncate(time.Second)
	q := archive.Query{URL: u, From: from, To: from.Add(time.Hour)}
	isOwn := func(c archive.Capture) bool { return c.Digest == r.Digest }
	err = d.c.Archive.Scan(ctx, q, func(batch []archive.Capture) error {
		if i := slices.IndexFunc(batch, isOwn); i >= 0 {
			found = batch[i]
		}
		return archive.ErrEnough
	})
	return found, err
}

// sight is what a crawl's browser saw of a page. Either part may be nil.
type sight struct {
	text    []byte
	picture archive.Place
}

func (d *Desk) seenLive(ctx context.Context, u weburl.URL, at time.Time) (s sight, _ error) {
	view, err := d.c.Archive.ViewOf(ctx, u, at)
	if s.picture = view.Picture; err == nil {
		s.text, _, err = d.c.Archive.ReadView(ctx, view.Text)
	}
	if errors.Is(err, fault.ErrNotFound) || archive.IsDamage(err) {
		return s, nil
	}
	return s, err
}
