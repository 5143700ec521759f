package archive

import (
	"context"
	"fmt"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const withinBatch = 2000

// Within calls visit with the captures in the ranges, a batch at a time. A
// fileID other than 0 keeps to those of one file.
func (a *Archive) Within(
	ctx context.Context, ranges []weburl.KeyRange, fileID int64, visit func([]Capture) error,
) error {
	for _, r := range ranges {
		next := db.CapturesWithinParams{
			URLKey: r.Start, Before: r.End, OnlyFile: fileID, AtMost: withinBatch,
		}
		for more := true; more; {
			rows, err := db.New(a.pool).CapturesWithin(ctx, next)
			if err != nil {
				return fmt.Errorf("list captures from %s: %w", r.Start, err)
			}
			if len(rows) == 0 {
				break
			}
			captures, err := postgres.TryMap(rows, captureOf)
			if err != nil {
				return err
			}
			if err := visit(captures); err != nil {
				return err
			}
			last := rows[len(rows)-1]
			next.URLKey, next.CapturedAt = last.URLKey, last.CapturedAt
			next.FileID, next.RecordOffset = last.FileID, last.RecordOffset
			more = len(rows) == withinBatch
		}
	}
	return nil
}
