package archive

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// oneVisit is how far apart two captures may be and still count as one visit
// to a site.
const oneVisit = 24 * time.Hour

// Closest finds the capture under u's key that is nearest to at, or the newest
// for a zero time. It fails with fault.ErrNotFound if there is none.
//
// It never gives a redirect to the same key, which would loop. Addresses that
// share a key can be different documents (/A.html and /a.html), so u itself
// wins within the nearest capture's second, and u's own spelling of the path
// and query wins within a day of it. In place of a revisit whose original is not
// in the archive, it gives the nearest capture that has its own payload.
func (a *Archive) Closest(ctx context.Context, u weburl.URL, at time.Time) (_ Capture, err error) {
	defer fault.Wrap(&err, "find a capture of %s", u)
	if at.IsZero() {
		at = endOfTime()
	}
	found, err := a.closest(ctx, u, at, true)
	if err != nil || !found.IsRevisit() {
		return found, err
	}
	if _, err = a.Original(ctx, found); errors.Is(err, ErrNoOriginal) {
		return a.closest(ctx, u, at, false)
	}
	return found, err
}

func (a *Archive) closest(
	ctx context.Context, u weburl.URL, at time.Time, revisitsToo bool,
) (Capture, error) {
	search := db.CapturesAroundParams{
		URLKey: storedKey(u.Key()), At: at.Truncate(time.Second), Latest: endOfTime(),
		RevisitsToo: revisitsToo,
	}
	found, err := a.nearest(ctx, search)
	if err == nil && found.URL.RequestURI() != u.RequestURI() {
		found, err = a.prefer(ctx, search, found, u.RequestURI(), oneVisit)
	}
	if err == nil && found.URL != u {
		found, err = a.prefer(ctx, search, found, u.String(), 0)
	}
	return found, err
}

// prefer gives a capture close to found whose address ends in suffix, or else found.
func (a *Archive) prefer(
	ctx context.Context, search db.CapturesAroundParams,
	found Capture, suffix string, within time.Duration,
) (Capture, error) {
	search.URLSuffix = suffix
	search.Earliest, search.Latest = found.At.Add(-within), found.At.Add(within)
	if search.At.Before(search.Earliest) {
		search.At = search.Earliest
	}
	if search.At.After(search.Latest) {
		search.At = search.Latest
	}
	better, err := a.nearest(ctx, search)
	if errors.Is(err, fault.ErrNotFound) {
		return found, nil
	}
	return better, err
}

// nearest takes the earlier of two captures that are equally near.
func (a *Archive) nearest(ctx context.Context, search db.CapturesAroundParams) (Capture, error) {
	rows, err := db.New(a.pool).CapturesAround(ctx, search)
	if err != nil {
		return Capture{}, err
	}
	if len(rows) == 0 {
		return Capture{}, fault.ErrNotFound
	}
	before, after := rows[0], rows[len(rows)-1]
	if after.CapturedAt.Before(before.CapturedAt) {
		before, after = after, before
	}
	if after.CapturedAt.Sub(search.At) < search.At.Sub(before.CapturedAt) {
		return captureOf(after)
	}
	return captureOf(before)
}

// MendedWithin is how long after an error a capture of the same address may stand in for it.
const MendedWithin = 30 * 24 * time.Hour

// Mended gives the first good capture that follows an error closely, or else that error.
// An error that came with the status 200 is told by its media type.
func (a *Archive) Mended(ctx context.Context, failed Capture) (Capture, error) {
	found := failed
	q := Query{URL: failed.URL, From: failed.At, To: failed.At.Add(MendedWithin)}
	err := a.Scan(ctx, q, func(batch []Capture) error {
		if i := slices.IndexFunc(batch, func(c Capture) bool {
			return c.URL == failed.URL && c.Status == http.StatusOK &&
				(failed.Status != http.StatusOK || c.MediaType != failed.MediaType)
		}); i >= 0 {
			found = batch[i]
		}
		return ErrEnough
	})
	return found, err
}
