package harvests

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Coming is a run that a schedule will start.
type Coming struct {
	At      time.Time
	Harvest *Harvest
}

// Calendar lists the runs to come between two moments, in their order.
func (d *Desk) Calendar(ctx context.Context, from, before time.Time) (coming []Coming, err error) {
	defer fault.Wrap(&err, "list the coming runs")
	rows, err := db.New(d.pool).DistinctSchedules(ctx)
	if err != nil {
		return nil, err
	}
	rhythms := postgres.Map(rows, func(row db.DistinctSchedulesRow) Rhythm {
		first, last, _ := strings.Cut(row.Period, "/")
		return Rhythm{Frequency: Frequency(row.Frequency), From: dayIfAny(first), Until: dayIfAny(last)}
	})
	list, err := d.scheduled(ctx)
	start := slices.MaxFunc([]time.Time{from.Add(-time.Second), d.clock.Now()}, time.Time.Compare)
	for i, h := range list {
		for at := range h.Schedule.After(start, d.clock.Zone) {
			if !at.Before(before) || h.NextAt == nil {
				break
			}
			if h.takes(rhythms, d.clock.DayOf(at)) {
				coming = append(coming, Coming{at, &list[i]})
			}
		}
	}
	slices.SortStableFunc(coming, func(a, b Coming) int { return a.At.Compare(b.At) })
	return coming, err
}

func dayIfAny(text string) *time.Time {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return &day
	}
	return nil
}

// takes is false for a harvest by frequency on a day that none of these schedules covers.
func (h Harvest) takes(rhythms []Rhythm, day time.Time) bool {
	return h.Frequency == "" || h.Listed > 0 || slices.ContainsFunc(rhythms, func(r Rhythm) bool {
		period := Schedule{
			Every: r.Frequency, From: postgres.Value(r.From), Until: postgres.Value(r.Until),
		}
		return r.Frequency == h.Frequency && period.covers(day)
	})
}

// NextFor gives the time of the next run that takes a resource with these schedules, or nil.
func (h Harvest) NextFor(rhythms []Rhythm, clock calendar.Clock) *time.Time {
	const horizon = 4000
	if h.NextAt == nil {
		return nil
	}
	tried := 0
	for at := range h.Schedule.After(clock.Now(), clock.Zone) {
		if h.takes(rhythms, clock.DayOf(at)) {
			return &at
		}
		if tried++; tried == horizon {
			break
		}
	}
	return nil
}
