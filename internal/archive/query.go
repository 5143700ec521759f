package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Query names captures by an address, in the order of the index: by key, and then by time.
type Query struct {
	URL   weburl.URL
	Match weburl.Match
	// From and To, both included, may be zero.
	From, To time.Time
	Backward bool
	// After is where to go on, unless it is zero.
	After Bookmark
	// Effort is how many rows of the index to read at most.
	Effort int
}

// Bookmark is a place in the index.
type Bookmark struct {
	Key            string
	At             time.Time
	FileID, Offset int64
}

// Bookmark is the capture's place.
func (c Capture) Bookmark() Bookmark { return Bookmark{c.Key, c.At, c.FileID, c.Offset} }

func (b Bookmark) String() string {
	return fmt.Sprintf("%d %d %d %s", b.At.Unix(), b.FileID, b.Offset, b.Key)
}

// ParseBookmark takes any text, since any place will do.
func ParseBookmark(text string) (b Bookmark) {
	if parts := strings.SplitN(text, " ", 4); len(parts) == 4 {
		var seconds int64
		_, _ = fmt.Sscan(text, &seconds, &b.FileID, &b.Offset)
		b.At = time.Unix(min(max(seconds, 0), endOfTime().Unix()), 0)
		b.Key = strings.ReplaceAll(strings.ToValidUTF8(parts[3], ""), "\x00", "")
	}
	return b
}

// ErrEnough ends a scan early, and without an error.
var ErrEnough = errors.New("enough captures")

func (q Query) ranges() []weburl.KeyRange {
	if q.Match != weburl.Exact {
		return q.Match.Ranges(q.URL)
	}
	key := storedKey(q.URL.Key())
	return []weburl.KeyRange{{Start: key, End: key + "\x01"}}
}

// span holds all of a query's ranges, and the few keys between them.
func (q Query) span() weburl.KeyRange {
	ranges := q.ranges()
	return weburl.KeyRange{Start: ranges[0].Start, End: ranges[len(ranges)-1].End}
}

// Scan calls visit with the captures, a batch at a time. If the query's effort is
// used up before their end, it gives the place at which to go on.
func (a *Archive) Scan(
	ctx context.Context, q Query, visit func([]Capture) error,
) (rest Bookmark, err error) {
	defer fault.Wrap(&err, "list captures of %s", q.URL)
	ranges, to := q.ranges(), cmp.Or(q.To, endOfTime())
	outside := func(c Capture) bool {
		return c.At.Before(q.From) || c.At.After(to) || !slices.ContainsFunc(ranges,
			func(r weburl.KeyRange) bool { return r.Start <= c.Key && c.Key < r.End })
	}
	next := q.start()
	for size := 100; q.Effort > 0; size = min(4*size, withinBatch) {
		size = min(size, q.Effort)
		batch, err := a.scanFrom(ctx, q, next, size)
		if err != nil || len(batch) == 0 {
			return Bookmark{}, err
		}
		last := batch[len(batch)-1]
		ended := len(batch) < size || q.Match == weburl.Exact && outside(last)
		next, q.Effort = last.Bookmark(), q.Effort-size
		if err := visit(slices.DeleteFunc(batch, outside)); errors.Is(err, ErrEnough) {
			return Bookmark{}, nil
		} else if err != nil || ended {
			return Bookmark{}, err
		}
	}
	return next, nil
}

func (q Query) start() Bookmark {
	switch span := q.span(); {
	case q.After.Key >= span.Start && q.After.Key < span.End:
		return q.After
	case !q.Backward:
		return Bookmark{Key: span.Start, At: q.From}
	case q.Match == weburl.Exact:
		return Bookmark{Key: span.Start, At: cmp.Or(q.To, endOfTime()), FileID: math.MaxInt64}
	default:
		return Bookmark{Key: span.End}
	}
}

func (a *Archive) scanFrom(ctx context.Context, q Query, b Bookmark, size int) ([]Capture, error) {
	var rows []db.Capture
	var err error
	if q.Backward {
		rows, err = db.New(a.pool).CapturesBackward(ctx, db.CapturesBackwardParams{
			URLKey: b.Key, CapturedAt: b.At, FileID: b.FileID, RecordOffset: b.Offset,
			First: q.span().Start, AtMost: int64(size),
		})
	} else {
		rows, err = db.New(a.pool).CapturesWithin(ctx, db.CapturesWithinParams{
			URLKey: b.Key, CapturedAt: b.At, FileID: b.FileID, RecordOffset: b.Offset,
			Before: q.span().End, AtMost: int64(size),
		})
	}
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, captureOf)
}

// CountRows counts, up to a limit, the rows that a scan over all times would read.
func (a *Archive) CountRows(ctx context.Context, q Query, limit int64) (int64, error) {
	return db.New(a.pool).CountRange(ctx, db.CountRangeParams{
		First: q.span().Start, Before: q.span().End, AtMost: limit,
	})
}

// AfterRows gives the place after so many of them, or fault.ErrNotFound.
func (a *Archive) AfterRows(ctx context.Context, q Query, n int64) (Bookmark, error) {
	if n == 0 {
		return Bookmark{Key: q.span().Start}, nil
	}
	row, err := postgres.Found(db.New(a.pool).NthOfRange(ctx, db.NthOfRangeParams{
		First: q.span().Start, Before: q.span().End, Skipped: n,
	}))
	return Bookmark{row.URLKey, row.CapturedAt, row.FileID, row.RecordOffset - 1}, err
}
