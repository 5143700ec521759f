package contracts

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Contact is a person or an office to write to.
type Contact struct {
	ID    int64  `form:"-"`
	Name  string `form:"contact_name" validate:"required,line,max=200"`
	Email string `form:"email" validate:"omitempty,email,max=254"`
	Phone string `form:"phone" validate:"line,max=50"`
}

func (c Contact) fields() audit.Fields {
	return audit.Fields{{"contact_name", c.Name}, {"email", c.Email}, {"phone", c.Phone}}
}

func contactOf(row db.Contact) Contact {
	return Contact{ID: row.ID, Name: row.Name, Email: row.Email, Phone: row.Phone}
}

// Contacts lists a publisher's contacts.
func (d *Desk) Contacts(ctx context.Context, publisherID int64) (_ []Contact, err error) {
	defer fault.Wrap(&err, "list contacts of publisher %d", publisherID)
	rows, err := db.New(d.pool).Contacts(ctx, publisherID)
	return postgres.Map(rows, contactOf), err
}

// AddContact gives a publisher another contact.
func (d *Desk) AddContact(
	ctx context.Context, by accounts.User, publisherID int64, in Contact,
) (err error) {
	defer fault.Wrap(&err, "add contact to publisher %d", publisherID)
	return d.changePublisher(ctx, by, publisherID, func(tx pgx.Tx, p Publisher) error {
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		err := db.New(tx).InsertContact(ctx, db.InsertContactParams{
			PublisherID: p.ID, Name: in.Name, Email: in.Email, Phone: in.Phone,
		})
		if err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.publisherEntry(by, "contact.add", p, nil, in.fields()))
	})
}

// RemoveContact takes a contact off a publisher. The history keeps it.
func (d *Desk) RemoveContact(
	ctx context.Context, by accounts.User, publisherID, id int64,
) (err error) {
	defer fault.Wrap(&err, "remove contact %d", id)
	return d.changePublisher(ctx, by, publisherID, func(tx pgx.Tx, p Publisher) error {
		params := db.DeleteContactParams{ID: id, PublisherID: p.ID}
		row, err := postgres.Found(db.New(tx).DeleteContact(ctx, params))
		if err != nil {
			return err
		}
		gone := contactOf(row).fields()
		return audit.Write(ctx, tx, d.publisherEntry(by, "contact.remove", p, gone, nil))
	})
}
