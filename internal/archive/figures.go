package archive

import (
	"context"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// Totals is the size of the archive. Crawl logs are not counted.
type Totals struct {
	Files, Bytes, Captures int64
}

// Totals adds up the registered files, without reading the index.
func (a *Archive) Totals(ctx context.Context) (Totals, error) {
	row, err := db.New(a.pool).Totals(ctx)
	if err != nil {
		return Totals{}, fmt.Errorf("add up the archive: %w", err)
	}
	return Totals(row), nil
}

// Share counts some of the captures.
type Share struct {
	// Bytes is what their records take as they are stored.
	Captures, Bytes int64
	// Saved is the size of the payloads that the revisits among them leave out.
	Revisits, Saved int64
}

// Plus is the sum of two shares.
func (s Share) Plus(t Share) Share {
	return Share{
		s.Captures + t.Captures, s.Bytes + t.Bytes, s.Revisits + t.Revisits, s.Saved + t.Saved,
	}
}

// Month is the files that were added in one.
type Month struct {
	Month        time.Time
	Files, Bytes int64
}

// Figures say what the archive holds. Years and months are those of UTC.
type Figures struct {
	Totals
	BytesInPlace int64
	// These count files: with problems, without a second copy, and waiting for a new index.
	Damaged, Uncopied, Stale int64

	All Share
	// ByYear goes by the time of capture, and then by media type, which may be empty.
	ByYear map[int]map[string]Share
	ByType map[string]Share
	Growth []Month
}

// Figures adds up what was noted of each file when it was indexed.
func (a *Archive) Figures(ctx context.Context) (f Figures, err error) {
	defer fault.Wrap(&err, "work out the archive's figures")
	if f.Totals, err = a.Totals(ctx); err != nil {
		return f, err
	}
	q := db.New(a.pool)
	held, err := q.Holding(ctx)
	if err != nil {
		return f, err
	}
	f.BytesInPlace, f.Damaged, f.Stale = held.BytesInPlace, held.Damaged, held.Stale
	f.Uncopied = held.Uncopied
	shares, err := q.Shares(ctx)
	if err != nil {
		return f, err
	}
	f.ByYear, f.ByType = map[int]map[string]Share{}, map[string]Share{}
	for _, row := range shares {
		share, year := Share{row.Captures, row.Bytes, row.Revisits, row.Saved}, int(row.Year)
		if f.ByYear[year] == nil {
			f.ByYear[year] = map[string]Share{}
		}
		f.ByYear[year][row.MediaType] = share
		f.All, f.ByType[row.MediaType] = f.All.Plus(share), f.ByType[row.MediaType].Plus(share)
	}
	months, err := q.GrowthByMonth(ctx)
	f.Growth = postgres.Map(months, func(row db.GrowthByMonthRow) Month { return Month(row) })
	return f, err
}

// GrowthDays is how far back a forecast looks.
const GrowthDays = 90

// Forecast says how long the store's disk will last.
type Forecast struct {
	// Free is -1 for a store that has no disk of its own.
	Free, BytesPerDay int64
	// FullOn is zero if that day lies beyond a hundred years, or cannot be told.
	FullOn time.Time
}

// Forecast carries on the growth of the last GrowthDays.
func (a *Archive) Forecast(ctx context.Context) (f Forecast, err error) {
	defer fault.Wrap(&err, "forecast the archive's growth")
	const day, century = 24 * time.Hour, 36_500
	now, free := a.config.Clock.Now(), a.Free()
	recent, err := db.New(a.pool).RecentGrowth(ctx, now.Add(-GrowthDays*day))
	// A first harvest must not pass for a daily one.
	days := min(max(int64(now.Sub(recent.FirstAddedAt)/day), 7), GrowthDays)
	f = Forecast{Free: free, BytesPerDay: recent.Bytes / days}
	if free >= 0 && f.BytesPerDay > 0 && free/f.BytesPerDay < century {
		f.FullOn = now.AddDate(0, 0, int(free/f.BytesPerDay))
	}
	return f, err
}

// Free is the bytes that the store can still take, or -1 if that cannot be told.
func (a *Archive) Free() int64 {
	if folder, isFolder := a.config.Store.(*store.Folder); isFolder {
		if free, err := a.config.Free(folder.String()); err == nil {
			return free
		}
	}
	return -1
}
