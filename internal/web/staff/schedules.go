package staff

import (
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

const datesShown = 5

func (s *site) scheduleRoutes(r *web.Router) {
	r.Get("/harvests/calendar", accounts.View, s.showCalendar)
	r.Get("/harvests/dates", accounts.Harvest, s.showDates)
	r.Form("/resources/schedules", accounts.Harvest, s.scheduleAll)
	r.Form("/resources/:id/schedules", accounts.Harvest, s.ofResource(s.rhythms))
	r.Post(
		"/resources/:id/schedules/:schedule/remove", accounts.Harvest, s.ofResource(s.removeRhythm),
	)
}

func (s *site) showCalendar(c web.Context) (err error) {
	m := harvestviews.Month{Today: s.Clock.Today(), Zone: s.Clock.Zone}
	if m.First, err = time.Parse(harvestviews.MonthLayout, c.Query("month")); err != nil {
		m.First = m.Today.AddDate(0, 0, 1-m.Today.Day())
	}
	from := time.Date(m.First.Year(), m.First.Month(), 1, 0, 0, 0, 0, m.Zone)
	if m.Coming, err = s.Harvests.Calendar(c.Ctx(), from, from.AddDate(0, 1, 0)); err != nil {
		return err
	}
	return c.Show(harvestviews.Calendar(m))
}

// nextDates gives none for a schedule that is still being typed.
func (s *site) nextDates(in harvests.TypedSchedule) []time.Time {
	problems := fault.Invalid{}
	if schedule := in.Read(problems, s.Clock.Today()); len(problems) == 0 {
		return schedule.Next(s.Clock, datesShown)
	}
	return nil
}

func (s *site) showDates(c web.Context) error {
	typed := func(name string) string { return strings.TrimSpace(c.Query(name)) }
	return c.Show(harvestviews.NextDates(s.nextDates(harvests.TypedSchedule{
		Every: harvests.Frequency(typed("every")),
		From:  typed("starts_on"), Until: typed("ends_on"), Time: typed("time"),
	})))
}

func (s *site) rhythms(c web.Context, r resources.Resource) error {
	return formPage[harvests.TypedRhythm]{
		initial: harvests.TypedRhythm{Frequency: usualFrequency},
		show: func(f ui.Form, _ harvests.TypedRhythm) (templ.Component, error) {
			list, err := s.Harvests.RhythmsOf(c.Ctx(), r.ID)
			if err != nil {
				return nil, err
			}
			taking, err := s.Harvests.Taking(c.Ctx(), r.ID)
			for i, h := range taking {
				taking[i].NextAt = h.NextFor(list, s.Clock)
			}
			return harvestviews.Rhythms(r, list, taking, f), err
		},
		save: func(in harvests.TypedRhythm) error {
			err := s.Harvests.AddRhythm(c.Ctx(), c.User(), in, r)
			return doneUnless(err, c, paths.Rhythms(r.ID), "done.scheduled")
		},
	}.serve(c)
}

const usualFrequency harvests.Frequency = "half-yearly"

func (s *site) removeRhythm(c web.Context, r resources.Resource) error {
	err := s.Harvests.RemoveRhythm(c.Ctx(), c.User(), r, c.ID("schedule"))
	return doneUnless(err, c, paths.Rhythms(r.ID), "done.removed")
}

func (s *site) scheduleAll(c web.Context) error {
	ids, err := s.chosenResources(c)
	if err != nil {
		return err
	}
	back := paths.Resources("", filterOf(c).Values())
	return formPage[harvests.TypedRhythm]{
		initial: harvests.TypedRhythm{Frequency: usualFrequency},
		show: simply[harvests.TypedRhythm](func(f ui.Form) templ.Component {
			return harvestviews.RhythmOfAll(len(ids), back, f)
		}),
		save: func(in harvests.TypedRhythm) error {
			if len(ids) > resources.MaxBulk {
				return fault.Field(fault.Whole, "too_many_resources", resources.MaxBulk)
			}
			list, err := s.Resources.Resources(c.Ctx(), ids)
			if err == nil {
				err = s.Harvests.AddRhythm(c.Ctx(), c.User(), in, list...)
			}
			return doneUnless(err, c, back, "done.scheduled")
		},
	}.serve(c)
}
