package mail

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// State says how far a letter has come.
type State string

// The states. Refused means that the server refused the recipient for good,
// and Failed that the outbox has given up for any other reason.
const (
	Waiting   State = "waiting"
	Retrying  State = "retrying"
	Sent      State = "sent"
	Refused   State = "refused"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// States lists every state.
func States() []State { return []State{Waiting, Retrying, Sent, Refused, Failed, Cancelled} }

// Letter is a message in the outbox.
type Letter struct {
	ID              int64
	To, ReplyTo     Address
	Subject, Body   string
	AttachmentNames []string
	State           State
	Attempts        int32
	// Trouble says why the last attempt failed, mostly in the server's words.
	Trouble           string
	Erased            bool
	QueuedAt          time.Time
	SentAt, NextTryAt *time.Time
}

// Letter loads one letter.
func (o *Outbox) Letter(ctx context.Context, id int64) (_ Letter, err error) {
	defer fault.Wrap(&err, "load letter %d", id)
	rows, err := db.New(o.pool).Letters(ctx, []int64{id})
	return postgres.One(postgres.Map(rows, toLetter), err)
}

// Letters loads letters in the order given, leaving out unknown IDs.
func (o *Outbox) Letters(ctx context.Context, ids []int64) (_ []Letter, err error) {
	defer fault.Wrap(&err, "load letters")
	rows, err := db.New(o.pool).Letters(ctx, ids)
	return postgres.Map(rows, toLetter), err
}

// LettersTo loads the letters that Erase would blank, oldest first.
func (o *Outbox) LettersTo(ctx context.Context, email string) (_ []Letter, err error) {
	defer fault.Wrap(&err, "find letters to an address")
	ids, err := db.New(o.pool).LettersTo(ctx, emailKey(email))
	if err != nil {
		return nil, err
	}
	return o.Letters(ctx, ids)
}

// Attachments loads the files that a letter carries.
func (o *Outbox) Attachments(ctx context.Context, id int64) (_ []Attachment, err error) {
	defer fault.Wrap(&err, "load attachments of letter %d", id)
	rows, err := db.New(o.pool).Attachments(ctx, id)
	return postgres.Map(rows, toAttachment), err
}

// List gives the page of letters after the one with that ID, newest first.
// The empty state lists all.
func (o *Outbox) List(
	ctx context.Context, state State, after int64,
) (p postgres.Page[Letter], err error) {
	defer fault.Wrap(&err, "list letters")
	rows, err := db.New(postgres.Replan(o.pool)).ListLetters(ctx, db.ListLettersParams{
		State: string(state), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return p, err
	}
	return postgres.LoadPage(ctx, rows, o.Letters)
}

// Counts gives the number of letters in each state.
func (o *Outbox) Counts(ctx context.Context) (_ map[State]int64, err error) {
	defer fault.Wrap(&err, "count letters")
	return postgres.Tally[State](ctx, o.pool, "letter", 0)
}

func toLetter(row db.LettersRow) Letter {
	return Letter{
		ID:      row.ID,
		To:      Address{Name: row.ToName, Email: row.ToEmail},
		ReplyTo: Address{Name: row.ReplyName, Email: row.ReplyEmail},
		Subject: row.Subject, Body: row.Body, AttachmentNames: row.AttachmentNames,
		State: State(row.State), Attempts: row.Attempts, Trouble: row.Trouble, Erased: row.Erased,
		QueuedAt: row.QueuedAt, SentAt: row.SentAt, NextTryAt: row.NextTryAt,
	}
}

func toAttachment(row db.AttachmentsRow) Attachment { return Attachment(row) }
