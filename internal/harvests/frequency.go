package harvests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Rhythm is one of a resource's schedules: a frequency, between two days that may be nil.
type Rhythm struct {
	ID          int64
	Frequency   Frequency
	From, Until *time.Time
}

// TypedRhythm is the form that adds one.
type TypedRhythm struct {
	Frequency Frequency `form:"every"`
	From      string    `form:"starts_on"`
	Until     string    `form:"ends_on"`
}

// RhythmsOf lists a resource's schedules.
func (d *Desk) RhythmsOf(ctx context.Context, resourceID int64) (_ []Rhythm, err error) {
	defer fault.Wrap(&err, "list the schedules of resource %d", resourceID)
	rows, err := db.New(d.pool).SchedulesOf(ctx, resourceID)
	return postgres.Map(rows, func(row db.ResourceSchedule) Rhythm {
		return Rhythm{row.ID, Frequency(row.Frequency), row.StartsOn, row.EndsOn}
	}), err
}

func (r Rhythm) fields() audit.Fields {
	return audit.Fields{
		{"every", string(r.Frequency)},
		{"starts_on", calendar.Format(r.From)},
		{"ends_on", calendar.Format(r.Until)},
	}
}

// AddRhythm gives each resource one more schedule. If no harvest takes that
// frequency yet, it makes one: a schedule must never wait for nothing.
func (d *Desk) AddRhythm(
	ctx context.Context, by accounts.User, in TypedRhythm, list ...resources.Resource,
) (err error) {
	defer fault.Wrap(&err, "add a schedule")
	problems, rhythm := fault.Invalid{}, Rhythm{Frequency: in.Frequency}
	rhythm.From, rhythm.Until = problems.Period("starts_on", in.From, "ends_on", in.Until)
	if !slices.Contains(Frequencies(), in.Frequency) {
		problems.Add("every", "choose")
	}
	if rhythm.Until != nil && rhythm.Until.Before(d.clock.Today()) {
		problems.Add("ends_on", "schedule_over")
	}
	if err := cmp.Or(by.May(accounts.Harvest), problems.Err()); err != nil {
		return err
	}
	h, err := d.harvestOfFrequency(ctx, by, in.Frequency)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		for _, r := range list {
			if err := d.insertRhythm(ctx, tx, by, r, rhythm); err != nil {
				return err
			}
		}
		q := db.New(tx)
		if err := q.LockFrequencies(ctx); err != nil {
			return err
		}
		if harvested, err := q.FrequencyIsHarvested(ctx, string(in.Frequency)); harvested ||
			err != nil {
			return err
		}
		return postgres.Done(d.insert(ctx, tx, by.Actor(), h))
	})
}

func (d *Desk) insertRhythm(
	ctx context.Context, tx pgx.Tx, by accounts.User, r resources.Resource, rhythm Rhythm,
) error {
	added, err := db.New(tx).InsertSchedule(ctx, db.InsertScheduleParams{
		ResourceID: r.ID, Frequency: string(rhythm.Frequency), StartsOn: rhythm.From,
		EndsOn: rhythm.Until, AddedAt: d.clock.Now(),
	})
	if postgres.Clashes(err) {
		return fault.ErrConflict
	} else if added == 0 {
		return err
	}
	return audit.Write(
		ctx, tx, d.rhythmEntry(by, "resource.schedule", r, audit.Diff(nil, rhythm.fields())),
	)
}

func (d *Desk) harvestOfFrequency(
	ctx context.Context, by accounts.User, f Frequency,
) (defined, error) {
	settings, err := d.Settings(ctx)
	if err != nil {
		return defined{}, err
	}
	in := NewDefinition(Selective)
	in.Source, in.Every = FromFrequency, f
	name := d.say(settings.Lang, "harvest.of_frequency", d.say(settings.Lang, "every."+string(f)))
	for n := 1; err == nil; n++ {
		in.Name = strings.TrimSuffix(fmt.Sprint(name, " ", n), " 1")
		_, err = d.Named(ctx, in.Name)
	}
	if !errors.Is(err, fault.ErrNotFound) {
		return defined{}, err
	}
	return d.apply(ctx, by, Harvest{}, in)
}

// RemoveRhythm drops one of a resource's schedules.
func (d *Desk) RemoveRhythm(
	ctx context.Context, by accounts.User, r resources.Resource, id int64,
) (err error) {
	defer fault.Wrap(&err, "remove a schedule of resource %d", r.ID)
	rhythms, err := d.RhythmsOf(ctx, r.ID)
	gone, err := postgres.One(slices.DeleteFunc(rhythms, func(x Rhythm) bool {
		return x.ID != id
	}), err)
	if err := cmp.Or(by.May(accounts.Harvest), err); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		which := db.DeleteScheduleParams{ID: id, ResourceID: r.ID}
		if err := postgres.Changed(db.New(tx).DeleteSchedule(ctx, which)); err != nil {
			return err
		}
		return audit.Write(
			ctx, tx, d.rhythmEntry(by, "resource.unschedule", r, audit.Diff(gone.fields(), nil)),
		)
	})
}

func (d *Desk) rhythmEntry(
	by accounts.User, action string, r resources.Resource, c []audit.Change,
) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action, Subject: r.Object(), Name: r.Title,
		Changes: c,
	}
}
