package harvests

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Frequency is how often something is harvested. The zero value is by hand only.
type Frequency string

// The frequencies that the code treats apart.
const (
	Once   Frequency = "once"
	Weekly Frequency = "weekly"
	Daily  Frequency = "daily"
)

// Frequencies lists them all, from the rarest: once, and 1, 2, 4, 6, 12, 52 and 365 times a year.
func Frequencies() []Frequency {
	return []Frequency{
		Once, "yearly", "half-yearly", "quarterly", "bimonthly", "monthly", Weekly, Daily,
	}
}

func (f Frequency) period() (months, days int) {
	months = map[Frequency]int{
		"yearly": 12, "half-yearly": 6, "quarterly": 3, "bimonthly": 2, "monthly": 1,
	}[f]
	return months, map[Frequency]int{Weekly: 7, Daily: 1}[f]
}

// Schedule says when a harvest starts by itself.
type Schedule struct {
	Every Frequency
	// From is the first run's day, which also gives the day of the week or month. Until may be zero.
	From, Until time.Time
	// Minute is that of the day, on the library's clock.
	Minute int
}

// day gives that of the n-th run, from 0. A month without From's day has its last.
func (s Schedule) day(n int) time.Time {
	months, days := s.Every.period()
	first := time.Date(s.From.Year(), s.From.Month()+time.Month(n*months), 1, 0, 0, 0, 0, time.UTC)
	last := first.AddDate(0, 1, -1).Day()
	return first.AddDate(0, 0, min(s.From.Day(), last)-1+n*days)
}

// After yields the times of the runs that are later than a moment. Each day has
// one, also where summer time skips or repeats its hour.
func (s Schedule) After(moment time.Time, zone *time.Location) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		months, days := s.Every.period()
		n := 0
		if longest := 31*months + days; longest > 0 {
			n = max(int(moment.Sub(s.From).Hours())/24/longest-2, 0)
		}
		for ; s.Every != "" && (s.Every != Once || n == 0); n++ {
			day := s.day(n)
			if !s.Until.IsZero() && day.After(s.Until) {
				return
			}
			at := time.Date(day.Year(), day.Month(), day.Day(), 0, s.Minute, 0, 0, zone)
			if at.Day() != day.Day() { // The day has no midnight.
				at = at.Add(time.Hour)
			}
			if at.After(moment) && !yield(at) {
				return
			}
		}
	}
}

// Next lists the times of at most so many coming runs.
func (s Schedule) Next(clock calendar.Clock, most int) (times []time.Time) {
	for at := range s.After(clock.Now(), clock.Zone) {
		if times = append(times, at); len(times) == most {
			break
		}
	}
	return times
}

func (s Schedule) nextAt(clock calendar.Clock) *time.Time {
	return postgres.Nullable(append(s.Next(clock, 1), time.Time{})[0])
}

func (s Schedule) covers(day time.Time) bool {
	return s.Every != "" && !day.Before(s.From) && (s.Until.IsZero() || !day.After(s.Until))
}

// TypedSchedule is a Schedule as a curator fills it in.
type TypedSchedule struct {
	Every Frequency `form:"every"`
	From  string    `form:"starts_on"`
	Until string    `form:"ends_on"`
	Time  string    `form:"time"`
}

// Typed gives the schedule for editing.
func (s Schedule) Typed() TypedSchedule {
	return TypedSchedule{
		Every: s.Every, From: calendar.Format(postgres.Nullable(s.From)),
		Until: calendar.Format(postgres.Nullable(s.Until)),
		Time:  fmt.Sprintf("%d:%02d", s.Minute/60, s.Minute%60),
	}
}

// Read starts today where no first day is given.
func (in TypedSchedule) Read(problems fault.Invalid, today time.Time) Schedule {
	if in.Every == "" {
		return Schedule{}
	}
	if !slices.Contains(Frequencies(), in.Every) {
		problems.Add("every", "choose")
		return Schedule{}
	}
	from, until := problems.Period(
		"starts_on", cmp.Or(in.From, calendar.Format(&today)), "ends_on", in.Until,
	)
	at, err := time.Parse("15:04", strings.Replace(in.Time, ".", ":", 1))
	if err != nil {
		problems.Add("time", "time_of_day")
	}
	return Schedule{in.Every, postgres.Value(from), postgres.Value(until), at.Hour()*60 + at.Minute()}
}
