package archive

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Span is the times of an address's first and last capture. Both are zero if it has none.
type Span struct{ First, Last time.Time }

// Spans gives the span of each address.
func (a *Archive) Spans(ctx context.Context, urls []weburl.URL) (_ []Span, err error) {
	defer fault.Wrap(&err, "find first and last captures")
	keys := postgres.Map(urls, func(u weburl.URL) string { return storedKey(u.Key()) })
	rows, err := db.New(a.pool).CaptureSpans(ctx, keys)
	spans := make([]Span, len(urls))
	for _, row := range rows {
		spans[row.Place-1] = Span{row.First.UTC(), row.Last.UTC()}
	}
	return spans, err
}

// Times gives the time of each capture that Captures lists, oldest first.
func (a *Archive) Times(ctx context.Context, u weburl.URL) (_ []time.Time, err error) {
	defer fault.Wrap(&err, "list captures of %s", u)
	return db.New(a.pool).CaptureTimes(ctx, storedKey(u.Key()))
}

// TimesAround is Times for so many captures on each side of c.
func (a *Archive) TimesAround(ctx context.Context, c Capture, n int) (_ []time.Time, err error) {
	defer fault.Wrap(&err, "list captures of %s", c.URL)
	return db.New(a.pool).TimesAround(
		ctx, db.TimesAroundParams{URLKey: c.Key, At: c.At, AtMost: int64(n)},
	)
}
