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

// Within reports whether a capture is of the query's time.
func (q Query) Within(c Capture) bool {
	return !c.At.Before(q.From) && (q.To.IsZero() || !c.At.After(q.To))
}

// Scan calls visit with the captures, a batch at a time. For more than one address it
// gives those of any time, since it has to read them anyway.
func (a *Archive) Scan(ctx context.Context, q Query, visit func([]Capture) error) (err error) {
	defer fault.Wrap(&err, "list captures of %s", q.URL)
	ranges, isExact := q.ranges(), q.Match == weburl.Exact
	outside := func(c Capture) bool {
		return isExact && !q.Within(c) || !slices.ContainsFunc(ranges,
			func(r weburl.KeyRange) bool { return r.Start <= c.Key && c.Key < r.End })
	}
	for size, next := 100, q.start(); ; size = min(4*size, withinBatch) {
		batch, err := a.scanFrom(ctx, q, next, size)
		if err != nil || len(batch) == 0 {
			return err
		}
		last := batch[len(batch)-1]
		ended := len(batch) < size || isExact && outside(last)
		next = last.Bookmark()
		if err := visit(slices.DeleteFunc(batch, outside)); errors.Is(err, ErrEnough) {
			return nil
		} else if err != nil || ended {
			return err
		}
	}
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
