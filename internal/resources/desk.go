// Package resources is the selection desk: nominations, ratings and decisions,
// seeds and the state of their sites, collections, imports and exports.
package resources

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Config is what the desk works with.
type Config struct {
	Pool     *pgxpool.Pool
	Clock    calendar.Clock
	Queue    *river.Client[pgx.Tx]
	Accounts *accounts.Desk
	Outbox   *mail.Outbox
	Visitor  *livesite.Visitor
	// Say gives a text in a language, for letters.
	Say func(lang, key string, args ...any) string
}

// Above is what the desks above this one know of resources.
type Above struct {
	// Rights gives the IDs of those among some that are public, and of those that are blocked.
	Rights func(ctx context.Context, among []int64) (public, blocked []int64, err error)
	Plan   func(context.Context) (Plan, error)
	// OptedOut tells a site that must not be visited unasked.
	OptedOut func(context.Context, weburl.URL) (bool, error)
	Mergers  []Merger
	// Rejected is told of a rejection, inside its transaction.
	Rejected func(context.Context, pgx.Tx, audit.Actor, audit.Object) error
}

// Desk manages resources.
type Desk struct {
	pool     *pgxpool.Pool
	clock    calendar.Clock
	queue    *river.Client[pgx.Tx]
	accounts *accounts.Desk
	outbox   *mail.Outbox
	visitor  *livesite.Visitor
	say      func(lang, key string, args ...any) string
	above    Above
}

// New makes the desk.
func New(c Config) *Desk {
	return &Desk{
		pool: c.Pool, clock: c.Clock, queue: c.Queue, accounts: c.Accounts,
		outbox: c.Outbox, visitor: c.Visitor, say: c.Say,
	}
}

// Connect completes the desk, once those that need it have been made.
func (d *Desk) Connect(above Above) { d.above = above }

// transact runs do in a transaction, if the user is a curator.
func (d *Desk) transact(ctx context.Context, by accounts.User, do func(pgx.Tx) error) error {
	if err := by.May(accounts.Select); err != nil {
		return err
	}
	return postgres.Briefly(ctx, d.pool, do)
}

// changeAs is change for a curator.
func (d *Desk) changeAs(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Resource) error,
) error {
	if err := by.May(accounts.Select); err != nil {
		return err
	}
	return d.change(ctx, id, do)
}

// change runs do in a transaction that holds the resource's lock.
func (d *Desk) change(ctx context.Context, id int64, do func(pgx.Tx, Resource) error) error {
	return postgres.Briefly(ctx, d.pool, func(tx pgx.Tx) error {
		r, err := postgres.One(lock(ctx, tx, id))
		if err != nil {
			return err
		}
		return do(tx, r)
	})
}

func lock(ctx context.Context, tx pgx.Tx, ids ...int64) ([]Resource, error) {
	if err := db.New(tx).LockResources(ctx, ids); err != nil {
		return nil, err
	}
	return load(ctx, tx, ids)
}

var system = audit.Actor{Name: audit.System}

func (d *Desk) entry(by audit.Actor, action string, r Resource, c []audit.Change) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by, Action: action, Subject: r.Object(), Name: r.Title, Changes: c,
	}
}
