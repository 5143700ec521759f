// Package resources is the selection desk: nominations, ratings and decisions.
package resources

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Desk manages resources.
type Desk struct {
	pool  *pgxpool.Pool
	clock calendar.Clock
}

// New makes the desk.
func New(pool *pgxpool.Pool, clock calendar.Clock) *Desk {
	return &Desk{pool: pool, clock: clock}
}

// change runs do in a transaction that holds the resource's lock.
func (d *Desk) change(ctx context.Context, id int64, do func(pgx.Tx, Resource) error) error {
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if _, err := postgres.Found(db.New(tx).LockResource(ctx, id)); err != nil {
			return err
		}
		r, err := postgres.One(load(ctx, tx, []int64{id}))
		if err != nil {
			return err
		}
		return do(tx, r)
	})
}

func (d *Desk) entry(by audit.Actor, action string, r Resource, c []audit.Change) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by, Action: action, Subject: r.Object(), Name: r.Title, Changes: c,
	}
}
