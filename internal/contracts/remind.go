package contracts

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
)

// Request is how the latest request for a contract's signature stands.
type Request struct {
	// Stop says why reminders have ended: "reply", "bounce", "decided" or "no-contact".
	Stop string
	// SentAt is nil until the first letter has gone.
	SentAt *time.Time
	// Sending says that a letter waits in the outbox, and Undelivered that one will not arrive.
	Sending, Undelivered bool
	// NextReminder is nil if none is to come, or its day is not known yet.
	NextReminder *time.Time

	row db.Request
	// due counts the reminders whose day has come.
	due int32
}

// Request gives a contract's latest request, or nil if none was made.
func (d *Desk) Request(ctx context.Context, id int64) (_ *Request, err error) {
	defer fault.Wrap(&err, "find the request of contract %d", id)
	return d.loadRequest(ctx, d.pool, id)
}

func (d *Desk) loadRequest(ctx context.Context, tx db.DBTX, id int64) (*Request, error) {
	row, err := db.New(tx).LatestRequest(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	r := &Request{
		Stop: row.Request.Stop, SentAt: row.SentAt,
		Sending: row.Sending, Undelivered: row.Undelivered, row: row.Request,
	}
	if r.Stop != "" || r.Undelivered || r.SentAt == nil {
		return r, nil
	}
	settings, err := db.New(tx).Settings(ctx)
	for i, days := range settings.ReminderDays {
		day := d.clock.DayOf(*r.SentAt).AddDate(0, 0, int(days))
		if !day.After(d.clock.Today()) {
			r.due++
		}
		if int32(i) == r.row.Reminders {
			r.NextReminder = &day
		}
	}
	return r, err
}

// Remind writes the reminders that are due. Days count from the sending of the
// request, and after an outage one reminder stands for all that were missed.
func (d *Desk) Remind(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "write reminders")
	ids, err := db.New(d.pool).ContractsAwaitingReminders(ctx)
	for _, id := range ids {
		// One contract's trouble holds up no other's reminder.
		err = errors.Join(err, pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
			return d.remind(ctx, tx, id)
		}))
	}
	return err
}

func (d *Desk) remind(ctx context.Context, tx pgx.Tx, id int64) error {
	c, err := d.lock(ctx, tx, id)
	if err != nil || !c.CanBeAsked() || c.lapsed(d.clock.Today()) {
		return err
	}
	r, err := d.loadRequest(ctx, tx, id)
	if err != nil || r == nil || r.Sending || r.due <= r.row.Reminders {
		return err
	}
	counted, err := db.New(tx).CountReminders(ctx, db.CountRemindersParams{
		ID: r.row.ID, Reminders: r.due,
	})
	if err != nil || counted == 0 {
		return err // A reply has come meanwhile.
	}
	l, err := d.followUp(ctx, tx, reminderLetter, c, r.row)
	if err != nil {
		return err
	}
	return d.send(ctx, tx, audit.Actor{Name: audit.System}, l)
}
