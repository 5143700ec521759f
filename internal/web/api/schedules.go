package api

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/resources"
)

// Period is how often something is harvested, and between which days.
type Period struct {
	Every    harvests.Frequency `json:"every,omitempty" enum:"once,yearly,half-yearly,quarterly,bimonthly,monthly,weekly,daily"`
	StartsOn string             `json:"starts_on"`
	EndsOn   string             `json:"ends_on"`
}

// Schedule is one of a resource's.
type Schedule struct {
	ID int64 `json:"id" readOnly:"true"`
	Period
}

// Coming is a run that is due.
type Coming struct {
	At      time.Time `json:"at"`
	Harvest int64     `json:"harvest"`
	Name    string    `json:"name"`
}

type calendarQuery struct {
	Days int `query:"days" default:"31" minimum:"1" maximum:"366"`
}

func (a *api) scheduleOperations() {
	k, d := a.resource(), a.Harvests
	growing(k, k.at("GET schedules", accounts.View, "List a resource's schedules"),
		k.at("POST schedules", accounts.Harvest, "Add a schedule to a resource"), d.RhythmsOf,
		func(r harvests.Rhythm) Schedule {
			return Schedule{r.ID, Period{r.Frequency, calendar.Format(r.From), calendar.Format(r.Until)}}
		},
		func(ctx context.Context, by accounts.User, r resources.Resource, in Schedule) error {
			rhythm := harvests.TypedRhythm{Frequency: in.Every, From: in.StartsOn, Until: in.EndsOn}
			return d.AddRhythm(ctx, by, rhythm, r)
		})
	a.dropping(k.at("DELETE schedules/{part}", accounts.Harvest, "Remove a schedule"), func(
		ctx context.Context, by accounts.User, id, schedule int64,
	) error {
		r, err := k.find(ctx, id)
		if err != nil {
			return err
		}
		return d.RemoveRhythm(ctx, by, r, schedule)
	})
	ask(a, on("GET /calendar", accounts.View, "List the runs of the coming days"), func(
		ctx context.Context, _ accounts.User, in *calendarQuery,
	) (Page[Coming], error) {
		now := a.Clock.Now()
		all, err := d.Calendar(ctx, now, now.AddDate(0, 0, in.Days))
		return wholeOf(all, func(c harvests.Coming) Coming {
			return Coming{c.At, c.Harvest.ID, c.Harvest.Name}
		}), err
	})
}
