package mail

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

const (
	// Attempts are counted, not days, since a letter may wait long for a server.
	maxAttempts = 24
	// One conversation that breaks off may be its letter's doing, but not this many.
	maxBreaks = 3
)

// pause is the time to wait after a number of failed attempts.
func pause(attempts int32) time.Duration {
	minutes := []int{1, 5, 15, 30, 60, 120, 240, 360}
	return time.Duration(minutes[min(int(attempts), len(minutes))-1]) * time.Minute
}

// SendDue tries each letter whose time has come, oldest first. A failure to
// send is recorded in the letter, and is not an error. Without a server it
// does nothing.
func (o *Outbox) SendDue(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "send due letters")
	if !o.CanSend() {
		return nil
	}
	r := &round{server: o.server}
	for err == nil {
		err = o.sendNext(ctx, r)
	}
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	return err
}

// sendNext holds the letter's lock until the outcome is stored, so that no
// other worker takes it, and a worker that dies gives it back at once.
func (o *Outbox) sendNext(ctx context.Context, r *round) error {
	tx, err := o.pool.Begin(ctx)
	if err != nil {
		return err
	}
	lasting := context.WithoutCancel(ctx)
	defer func() { _ = tx.Rollback(lasting) }()

	letter, err := db.New(tx).ClaimDue(ctx, o.clock.Now())
	if err != nil {
		return err
	}
	files, err := db.New(tx).Attachments(ctx, letter.ID)
	if err != nil {
		return err
	}
	failed := r.send(ctx, letter, postgres.Map(files, toAttachment), o.clock.Now())
	if failed != nil && ctx.Err() != nil {
		return ctx.Err() // An interruption is not an attempt.
	}
	if err := db.New(tx).RecordAttempt(lasting, outcome(letter, failed, o.clock.Now())); err != nil {
		return err
	}
	return tx.Commit(lasting)
}

func outcome(letter db.Mail, failed *failure, now time.Time) db.RecordAttemptParams {
	if failed == nil {
		return db.RecordAttemptParams{ID: letter.ID, State: string(Sent), SentAt: &now}
	}
	result := db.RecordAttemptParams{ID: letter.ID, Trouble: failed.trouble()}
	switch attempts := letter.Attempts + 1; {
	case failed.refusesRecipient():
		result.State = string(Refused)
	case attempts >= maxAttempts:
		result.State = string(Failed)
	default:
		result.State, result.NextTryAt = string(Retrying), new(now.Add(pause(attempts)))
	}
	return result
}

// round is one pass over the due letters. Once the server proves to be down,
// the rest fail with the same trouble, and do not each wait for it.
type round struct {
	server Server
	breaks int
	outage *failure
}

func (r *round) send(
	ctx context.Context, letter db.Mail, files []Attachment, now time.Time,
) *failure {
	if r.outage != nil {
		return r.outage
	}
	e, err := compose(r.server.from, letter, files, now)
	if err != nil {
		return &failure{composing, err}
	}
	failed := r.server.deliver(ctx, e)
	switch {
	case failed != nil && failed.stopsAll():
		r.outage = failed
	case failed != nil && failed.brokeOff():
		if r.breaks++; r.breaks == maxBreaks {
			// The server's words may name this recipient, who must stay erasable.
			r.outage = &failure{writing, errors.New("the server broke off several letters in a row")}
		}
	default:
		r.breaks = 0
	}
	return failed
}
