package archive

import (
	"context"
	"fmt"
	"slices"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const withinBatch = 2000

// Within calls visit with the captures in the ranges, a batch at a time and in order
// of key. A fileID other than 0 keeps to those of one file.
func (a *Archive) Within(
	ctx context.Context, ranges []weburl.KeyRange, fileID int64, visit func([]Capture) error,
) error {
	return a.within(
		ctx, ranges, db.CapturesWithinParams{OnlyFile: fileID, AtMost: withinBatch}, visit,
	)
}

// within starts after the capture that next names.
func (a *Archive) within(
	ctx context.Context, ranges []weburl.KeyRange, next db.CapturesWithinParams,
	visit func([]Capture) error,
) error {
	const rangesAtOnce = 1000
	for some := range slices.Chunk(ranges, rangesAtOnce) {
		occupied, err := db.New(a.pool).OccupiedRanges(ctx, db.OccupiedRangesParams{
			Starts: postgres.Map(some, func(r weburl.KeyRange) string { return r.Start }),
			Ends:   postgres.Map(some, func(r weburl.KeyRange) string { return r.End }),
		})
		for i := 0; err == nil && i < len(occupied); i++ {
			err = a.withinOne(ctx, some[occupied[i]-1], next, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *Archive) withinOne(
	ctx context.Context, r weburl.KeyRange, next db.CapturesWithinParams, visit func([]Capture) error,
) error {
	if next.URLKey < r.Start {
		next = db.CapturesWithinParams{URLKey: r.Start, OnlyFile: next.OnlyFile, AtMost: next.AtMost}
	}
	for next.Before = r.End; ; {
		rows, err := db.New(a.pool).CapturesWithin(ctx, next)
		if err != nil {
			return fmt.Errorf("list captures from %s: %w", r.Start, err)
		}
		captures, err := postgres.TryMap(rows, captureOf)
		if err != nil || len(rows) == 0 {
			return err
		}
		if err := visit(captures); err != nil || len(rows) < int(next.AtMost) {
			return err
		}
		last := rows[len(rows)-1]
		next.URLKey, next.CapturedAt = last.URLKey, last.CapturedAt
		next.FileID, next.RecordOffset = last.FileID, last.RecordOffset
	}
}

// OfFile gives a file's captures, in any order.
func (a *Archive) OfFile(ctx context.Context, fileID int64) ([]Capture, error) {
	rows, err := db.New(a.pool).CapturesOfFile(ctx, fileID)
	if err != nil {
		return nil, fmt.Errorf("list the captures of file %d: %w", fileID, err)
	}
	return postgres.TryMap(rows, captureOf)
}
