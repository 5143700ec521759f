// Package contracts is the contracts desk: publishers and their contacts, the
// letters that ask for their consent, and what they have agreed to.
package contracts

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     calendar.Clock
	Resources *resources.Desk
	Outbox    *mail.Outbox
	// Say gives a text in a language, for letters and documents.
	Say func(lang, key string, args ...any) string
}

// Desk manages publishers and contracts.
type Desk struct {
	pool      postgres.Handle
	clock     calendar.Clock
	resources *resources.Desk
	outbox    *mail.Outbox
	say       func(lang, key string, args ...any) string
	// touch is told each scope in which a change may alter access. It is nil outside a rehearsal.
	touch func(...weburl.Scope)
}

// New makes the desk.
func New(c Config) *Desk {
	return &Desk{pool: c.Pool, clock: c.Clock, resources: c.Resources, outbox: c.Outbox, say: c.Say}
}

// In is the desk as a transaction sees it.
func (d *Desk) In(tx pgx.Tx) *Desk { return d.Rehearsing(tx, nil) }

// Rehearsing is the desk inside a transaction that will be dropped. It tells
// touch where its changes may alter access.
func (d *Desk) Rehearsing(tx pgx.Tx, touch func(...weburl.Scope)) *Desk {
	staged := *d
	staged.pool, staged.touch = tx, touch
	return &staged
}

// transact runs do in a transaction, if the user is a contract officer.
func (d *Desk) transact(ctx context.Context, by accounts.User, do func(pgx.Tx) error) error {
	if err := by.May(accounts.Contract); err != nil {
		return err
	}
	return postgres.Briefly(ctx, d.pool, do)
}

type remindArgs struct{}

func (remindArgs) Kind() string { return "contracts.remind" }

// AddWorkers adds the hourly job that writes reminders.
func (d *Desk) AddWorkers(config *river.Config) {
	postgres.AddPeriodic[remindArgs](config, time.Hour, d.Remind)
}
