package contracts

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Contact is a person or an office to write to.
type Contact struct {
	ID          int64  `form:"-"`
	PublisherID int64  `form:"-"`
	Name        string `form:"contact_name" validate:"required,line,max=200"`
	Email       string `form:"email" validate:"max=254"`
	Phone       string `form:"phone" validate:"line,max=50"`
	// Removed contacts get no letters. Their data stays until it is erased.
	Removed bool  `form:"-"`
	Version int64 `form:"version"`

	// former are its earlier names, addresses and numbers.
	former []string
}

func (c Contact) fields() audit.Fields {
	return audit.Fields{{"contact_name", c.Name}, {"email", c.Email}, {"phone", c.Phone}}
}

func (c Contact) check() fault.Invalid {
	problems := fault.Check(c)
	if c.Email != "" && !mail.ValidEmail(c.Email) {
		problems.Add("email", "email")
	}
	return problems
}

// Reachable reports whether the contact can be sent a letter.
func (c Contact) Reachable() bool { return !c.Removed && c.Email != "" }

func contactOf(row db.Contact) Contact {
	return Contact{
		ID: row.ID, PublisherID: row.PublisherID, Name: row.Name, Email: row.Email, Phone: row.Phone,
		Removed: row.Removed, Version: row.Version, former: row.Former,
	}
}

// Contacts lists a publisher's contacts, the removed ones last.
func (d *Desk) Contacts(ctx context.Context, publisherID int64) (_ []Contact, err error) {
	defer fault.Wrap(&err, "list contacts of publisher %d", publisherID)
	rows, err := db.New(d.pool).Contacts(ctx, publisherID)
	return postgres.Map(rows, contactOf), err
}

// Contact finds one of a publisher's contacts.
func (d *Desk) Contact(ctx context.Context, publisherID, id int64) (Contact, error) {
	return loadContact(ctx, d.pool, publisherID, id)
}

func loadContact(ctx context.Context, tx db.DBTX, publisherID, id int64) (Contact, error) {
	row, err := postgres.Found(db.New(tx).ContactByID(ctx, id))
	if err == nil && row.PublisherID != publisherID {
		return Contact{}, fault.ErrNotFound
	}
	return contactOf(row), err
}

// AddContact gives a publisher another contact.
func (d *Desk) AddContact(
	ctx context.Context, by accounts.User, publisherID int64, in Contact,
) (err error) {
	defer fault.Wrap(&err, "add contact to publisher %d", publisherID)
	return d.changePublisher(ctx, by, publisherID, func(tx pgx.Tx, p Publisher) error {
		return postgres.Done(d.insertContact(ctx, tx, by, p, in))
	})
}

func (d *Desk) insertContact(
	ctx context.Context, tx pgx.Tx, by accounts.User, p Publisher, in Contact,
) (_ Contact, err error) {
	if err := in.check().Err(); err != nil {
		return in, err
	}
	in.ID, err = db.New(tx).InsertContact(ctx, db.InsertContactParams{
		PublisherID: p.ID, Name: in.Name, Email: in.Email, Phone: in.Phone,
	})
	if err != nil {
		return in, err
	}
	return in, audit.Write(ctx, tx, d.publisherEntry(by, "contact.add", p, nil, in.fields()))
}

func (d *Desk) changeContact(
	ctx context.Context, by accounts.User, publisherID, id int64,
	do func(pgx.Tx, Publisher, Contact) error,
) error {
	return d.changePublisher(ctx, by, publisherID, func(tx pgx.Tx, p Publisher) error {
		c, err := loadContact(ctx, tx, publisherID, id)
		if err != nil {
			return err
		}
		return do(tx, p, c)
	})
}

// EditContact changes a contact. A new e-mail address ends what was sent to the old one.
func (d *Desk) EditContact(
	ctx context.Context, by accounts.User, publisherID, id int64, in Contact,
) (err error) {
	defer fault.Wrap(&err, "edit contact %d", id)
	return d.changeContact(ctx, by, publisherID, id, func(tx pgx.Tx, p Publisher, old Contact) error {
		if in.Version != old.Version || old.Removed {
			return fault.ErrConflict
		}
		if err := in.check().Err(); err != nil {
			return err
		}
		in.ID, in.PublisherID, in.former = id, publisherID, old.values()
		if err := d.updateContact(ctx, tx, in, in.Email != old.Email); err != nil {
			return err
		}
		return audit.WriteEdit(
			ctx, tx, d.publisherEntry(by, "contact.edit", p, old.fields(), in.fields()),
		)
	})
}

// RemoveContact ends the letters and links of a contact.
func (d *Desk) RemoveContact(
	ctx context.Context, by accounts.User, publisherID, id int64,
) (err error) {
	defer fault.Wrap(&err, "remove contact %d", id)
	return d.changeContact(ctx, by, publisherID, id, func(tx pgx.Tx, p Publisher, c Contact) error {
		if c.Removed {
			return fault.ErrConflict
		}
		c.Removed = true
		if err := d.updateContact(ctx, tx, c, true); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.publisherEntry(by, "contact.remove", p, c.fields(), nil))
	})
}

func (d *Desk) updateContact(ctx context.Context, tx pgx.Tx, c Contact, cutOff bool) error {
	err := db.New(tx).UpdateContact(ctx, db.UpdateContactParams{
		ID: c.ID, Name: c.Name, Email: c.Email, Phone: c.Phone, Removed: c.Removed, Former: c.former,
	})
	if err != nil || !cutOff {
		return err
	}
	return d.cutOff(ctx, tx, c)
}

func (d *Desk) cutOff(ctx context.Context, tx pgx.Tx, c Contact) error {
	if err := db.New(tx).DeleteLinks(ctx, db.DeleteLinksParams{ContactID: c.ID}); err != nil {
		return err
	}
	return d.stopRequests(ctx, tx, db.StopRequestsParams{
		PublisherID: c.PublisherID, ContactID: c.ID, Stop: stopNoContact,
	})
}
