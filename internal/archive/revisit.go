package archive

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
)

// ErrNoOriginal is for a revisit whose payload the archive does not hold.
var ErrNoOriginal = errors.New("the original of the revisit is not in the archive")

// Reference is the key of a revisit's original and, unless it is zero, its time.
type Reference struct {
	Key string
	At  time.Time
}

// Original gives the capture that holds c's payload, which is c itself unless c is a
// revisit. It looks only under the address that the revisit names, or else under its
// own: an equal SHA-1 elsewhere may be another payload.
func (a *Archive) Original(ctx context.Context, c Capture) (_ Capture, err error) {
	// A revisit may name another one, and a faulty one itself.
	const longestChain = 5
	for range longestChain {
		if !c.IsRevisit() {
			return c, nil
		}
		if c, err = a.referredTo(ctx, c); err != nil {
			return Capture{}, err
		}
	}
	return Capture{}, ErrNoOriginal
}

func (a *Archive) referredTo(ctx context.Context, c Capture) (_ Capture, err error) {
	var rows []db.Capture
	q, at := db.New(a.pool), c.At
	if !c.Refers.At.IsZero() {
		at = c.Refers.At
	}
	if c.Digest != "" {
		rows, err = q.OriginalByDigest(ctx, db.OriginalByDigestParams{
			URLKey: c.Refers.Key, At: at, Digest: c.Digest,
		})
	}
	// Programs differ in what they hash, so the very second that a revisit names will do
	// too. One without a digest means whatever the address gave last.
	if err == nil && len(rows) == 0 && (c.Digest == "" || !c.Refers.At.IsZero()) {
		rows, err = q.OriginalByTime(ctx, db.OriginalByTimeParams{
			URLKey: c.Refers.Key, At: at, Earliest: c.Refers.At,
			FileID: c.FileID, RecordOffset: c.Offset,
		})
	}
	if err != nil || len(rows) == 0 {
		return Capture{}, cmp.Or(err, ErrNoOriginal)
	}
	return captureOf(rows[0])
}

// Orphans counts a file's revisits that have no original, and gives the first.
func (a *Archive) Orphans(ctx context.Context, f File) (n int64, first Capture, err error) {
	defer fault.Wrap(&err, "look for the originals of the revisits in %s", f.Name)
	rows, err := db.New(a.pool).DoubtfulRevisits(ctx, f.ID)
	if err != nil {
		return 0, first, err
	}
	for _, row := range rows {
		revisit, err := captureOf(row)
		if err == nil {
			_, err = a.Original(ctx, revisit)
		}
		if errors.Is(err, ErrNoOriginal) {
			if n++; n == 1 {
				first = revisit
			}
		} else if err != nil {
			return 0, first, err
		}
	}
	return n, first, nil
}
