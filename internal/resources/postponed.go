package resources

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

type bringBackArgs struct{}

func (bringBackArgs) Kind() string { return "resources.bring_back" }

// AddWorkers adds the hourly job that brings postponed resources back.
func (d *Desk) AddWorkers(config *river.Config) {
	river.AddWorker(config.Workers, river.WorkFunc(
		func(ctx context.Context, _ *river.Job[bringBackArgs]) error { return d.BringBack(ctx) }))
	config.PeriodicJobs = append(config.PeriodicJobs, postgres.Every(time.Hour, bringBackArgs{}))
}

// BringBack opens a new round for each postponed resource whose date has come.
func (d *Desk) BringBack(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "bring back postponed resources")
	today := d.clock.Today()
	ids, err := db.New(d.pool).DueBack(ctx, today)
	if err != nil {
		return err
	}
	for _, id := range ids {
		err := d.change(ctx, id, func(tx pgx.Tx, r Resource) error {
			if r.PostponedUntil == nil || r.PostponedUntil.After(today) {
				return nil // A curator was quicker.
			}
			return d.newRound(ctx, tx, audit.Actor{Name: audit.System}, r)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
