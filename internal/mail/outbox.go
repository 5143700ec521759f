// Package mail is the outbox: a letter is stored with the change that causes
// it, and sent over SMTP afterwards. Permissions and history are the caller's.
package mail

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Config is what the outbox works with.
type Config struct {
	Pool   *pgxpool.Pool
	Clock  clockwork.Clock
	Queue  *river.Client[pgx.Tx]
	Server Server
}

// Outbox keeps letters and sends them.
type Outbox struct {
	pool   *pgxpool.Pool
	clock  clockwork.Clock
	queue  *river.Client[pgx.Tx]
	server Server
}

// New makes the outbox.
func New(c Config) *Outbox {
	return &Outbox{pool: c.Pool, clock: c.Clock, queue: c.Queue, server: c.Server}
}

// CanSend reports whether this process has a mail server. Another may have one.
func (o *Outbox) CanSend() bool { return o.server.host != "" }

// Queue stores a letter, to be sent once tx commits. A bad address is a
// fault.Invalid of the field "to" or "reply_to", and leaves tx usable.
func (o *Outbox) Queue(ctx context.Context, tx pgx.Tx, m Message) (id int64, err error) {
	defer fault.Wrap(&err, "queue a letter")
	m = m.tidy()
	if err := m.check(); err != nil {
		return 0, err
	}
	id, err = db.New(tx).AddLetter(ctx, db.AddLetterParams{
		ToName: m.To.Name, ToEmail: m.To.Email, ToKey: emailKey(m.To.Email),
		ReplyName: m.ReplyTo.Name, ReplyEmail: m.ReplyTo.Email,
		Subject: m.Subject, Body: m.Body, Now: o.clock.Now(),
	})
	if err != nil {
		return 0, err
	}
	for _, a := range m.Attachments {
		err := db.New(tx).AddAttachment(ctx, db.AddAttachmentParams{
			MailID: id, Name: a.Name, MediaType: a.MediaType, Content: a.Content,
		})
		if err != nil {
			return 0, err
		}
	}
	return id, o.wake(ctx, tx)
}

// Retry makes a letter due now. It does nothing to a sent, cancelled or erased one.
func (o *Outbox) Retry(ctx context.Context, tx pgx.Tx, id int64) (err error) {
	defer fault.Wrap(&err, "retry letter %d", id)
	state, err := postgres.Found(db.New(tx).LockLetter(ctx, id))
	if err != nil || State(state) == Sent || State(state) == Cancelled {
		return err
	}
	if err := db.New(tx).MakeDue(ctx, db.MakeDueParams{ID: id, Now: o.clock.Now()}); err != nil {
		return err
	}
	return o.wake(ctx, tx)
}

// Cancel withdraws those of the letters that are waiting, retrying or failed.
// A refused one stays so, since that is a fact about its address.
func (o *Outbox) Cancel(ctx context.Context, tx pgx.Tx, ids ...int64) (err error) {
	defer fault.Wrap(&err, "cancel letters")
	return db.New(tx).CancelLetters(ctx, ids)
}

// Erase blanks the recipient, subject, body, trouble and attachments of every
// letter to an address, in any spelling, and cancels all that were not sent.
func (o *Outbox) Erase(ctx context.Context, tx pgx.Tx, email string) (err error) {
	defer fault.Wrap(&err, "erase letters")
	return db.New(tx).EraseLetters(ctx, emailKey(email))
}
