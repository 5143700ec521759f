package contracts

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

// EventKind is what happened between the library and a publisher.
type EventKind string

// The kinds. An officer notes the first four by hand.
const (
	Reply  EventKind = "reply"
	Call   EventKind = "call"
	Note   EventKind = "note"
	Bounce EventKind = "bounce"

	requestLetter  EventKind = "request"
	reminderLetter EventKind = "reminder"
	receiptLetter  EventKind = "receipt"
	agreedOnline   EventKind = "agreed"
	declinedOnline EventKind = "declined"
)

// Event is an entry of a publisher's timeline.
type Event struct {
	ID         int64
	Kind       EventKind
	Text       string
	ContractID int64
	// Contact is the name of who it was with, or empty.
	Contact string
	// Letter is zero unless the event is one.
	Letter mail.Letter
	By     audit.Actor
	At     time.Time
}

// Timeline lists a publisher's events, newest first. A contractID other than 0
// leaves out those of other contracts.
func (d *Desk) Timeline(
	ctx context.Context, publisherID, contractID, after int64,
) (page postgres.Page[Event], err error) {
	defer fault.Wrap(&err, "read the timeline of publisher %d", publisherID)
	rows, err := db.New(d.pool).ListEvents(ctx, db.ListEventsParams{
		PublisherID: publisherID, ContractID: contractID, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.loadEvents)
}

func (d *Desk) loadEvents(ctx context.Context, ids []int64) ([]Event, error) {
	rows, err := db.New(d.pool).EventsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	letters, err := d.outbox.Letters(ctx, postgres.Map(rows, func(row db.EventsByIDRow) int64 {
		return postgres.Value(row.Event.LetterID)
	}))
	return postgres.Map(rows, func(row db.EventsByIDRow) Event {
		from := row.Event
		e := Event{
			ID: from.ID, Kind: EventKind(from.Kind), Text: from.Text, Contact: row.Contact,
			ContractID: postgres.Value(from.ContractID), By: audit.Actor{Name: from.Actor}, At: from.At,
		}
		its := func(l mail.Letter) bool { return l.ID == postgres.Value(from.LetterID) }
		if i := slices.IndexFunc(letters, its); i >= 0 {
			e.Letter = letters[i]
		}
		return e
	}), err
}

// Noting is the form by which an officer adds to the timeline.
type Noting struct {
	Kind EventKind `form:"event" validate:"oneof=reply call note bounce"`
	Text string    `form:"text" validate:"required_if=Kind note,text,max=10000"`
	// Contact and Contract may be 0.
	Contact  int64 `form:"contact"`
	Contract int64 `form:"contract"`
}

// NoteEvent adds to a publisher's timeline. A reply or a returned letter stops
// the reminders of its contract, or of all the publisher's if it names none.
func (d *Desk) NoteEvent(
	ctx context.Context, by accounts.User, publisherID int64, in Noting,
) (err error) {
	defer fault.Wrap(&err, "add to the timeline of publisher %d", publisherID)
	return d.changePublisher(ctx, by, publisherID, func(tx pgx.Tx, p Publisher) error {
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		if in.Contact != 0 {
			if _, err := loadContact(ctx, tx, p.ID, in.Contact); err != nil {
				return err
			}
		}
		return postgres.InTurn(
			func() error { return d.heed(ctx, tx, by, p, in) },
			func() error {
				return d.addEvent(ctx, tx, by.Actor(), db.InsertEventParams{
					PublisherID: p.ID, Kind: string(in.Kind), Text: in.Text,
					ContractID: postgres.Nullable(in.Contract), ContactID: postgres.Nullable(in.Contact),
				})
			},
			func() error {
				return audit.Write(ctx, tx, d.publisherEntry(by, "event."+string(in.Kind), p, nil, nil))
			},
		)
	})
}

// heed does what an event means for contracts and their reminders.
func (d *Desk) heed(
	ctx context.Context, tx pgx.Tx, by accounts.User, p Publisher, in Noting,
) error {
	if in.Contract != 0 {
		c, err := d.lock(ctx, tx, in.Contract)
		if err != nil || c.PublisherID != p.ID {
			return cmp.Or(err, fault.ErrNotFound)
		}
		if in.Kind == Reply || in.Kind == Call {
			if err := d.negotiate(ctx, tx, by.Actor(), c); err != nil {
				return err
			}
		}
	}
	which := db.StopRequestsParams{PublisherID: p.ID, ContractID: in.Contract, Stop: string(in.Kind)}
	switch in.Kind {
	case Reply:
		return d.stopRequests(ctx, tx, which)
	case Bounce:
		which.ContactID = in.Contact
		return d.stopRequests(ctx, tx, which)
	}
	return nil
}

// negotiate moves a draft on, and leaves any other contract as it is.
func (d *Desk) negotiate(ctx context.Context, tx pgx.Tx, by audit.Actor, old Contract) error {
	if old.state != Draft {
		return nil
	}
	c := old
	c.state = Negotiation
	return d.store(ctx, tx, by, "contract.negotiate", old, c)
}

func (d *Desk) addEvent(
	ctx context.Context, tx pgx.Tx, by audit.Actor, e db.InsertEventParams,
) error {
	e.Actor, e.At = by.Name, d.clock.Now()
	return db.New(tx).InsertEvent(ctx, e)
}
