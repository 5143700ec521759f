package calendar_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/calendar"
)

func clockIn(t *testing.T, name string) calendar.Clock {
	t.Helper()
	zone, err := time.LoadLocation(name)
	require.NoError(t, err)
	return calendar.Clock{Zone: zone}
}

func TestADayRunsFromTheLibrarysMidnightToTheNext(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		zone, day, start string
		hours            float64
	}{
		{"Europe/Prague", "2025-12-31", "2025-12-30 23:00:00", 24},
		{"Europe/Prague", "2026-03-29", "2026-03-28 23:00:00", 23},
		{"Europe/Prague", "2026-10-25", "2026-10-24 22:00:00", 25},
		// These days have no midnight.
		{"America/Santiago", "2024-09-08", "2024-09-08 04:00:00", 23},
		{"Asia/Beirut", "2024-03-31", "2024-03-30 22:00:00", 23},
	} {
		clock := clockIn(t, test.zone)
		day, err := calendar.Parse(test.day)
		require.NoError(t, err)
		start := *clock.StartOf(day)
		assert.Equal(t, test.start, start.UTC().Format(time.DateTime), test)
		assert.InDelta(t, test.hours, clock.EndOf(day).Sub(start).Hours(), 0, test)
	}
}

func TestNoDateHasNoStartAndNoEnd(t *testing.T) {
	t.Parallel()
	clock := clockIn(t, "Europe/Prague")
	assert.Nil(t, clock.StartOf(nil))
	assert.Nil(t, clock.EndOf(nil))
}

func TestAddedMonthsKeepTheLibrarysDayOrRunToTheMonthsEnd(t *testing.T) {
	t.Parallel()
	clock := clockIn(t, "Europe/Prague")
	for _, test := range []struct {
		from   string
		months int
		want   string
	}{
		{"2026-01-15 12:00:00", 0, "2026-01-15 12:00:00"},
		{"2026-01-15 12:00:00", 6, "2026-07-15 12:00:00"},
		{"2026-03-01 00:30:00", 1, "2026-04-01 00:30:00"},
		{"2026-01-31 12:00:00", 1, "2026-03-01 00:00:00"},
		{"2024-01-29 12:00:00", 1, "2024-02-29 12:00:00"},
		{"2024-02-29 12:00:00", 12, "2025-03-01 00:00:00"},
		{"2026-12-31 23:59:59", 1, "2027-01-31 23:59:59"},
		{"2026-03-31 12:00:00", -1, "2026-03-01 00:00:00"},
	} {
		from, err := time.ParseInLocation(time.DateTime, test.from, clock.Zone)
		require.NoError(t, err)
		later := clock.AddMonths(from.UTC(), test.months)
		assert.Equal(t, test.want, later.In(clock.Zone).Format(time.DateTime), test)
	}
}
