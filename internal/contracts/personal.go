package contracts

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// PersonalData is all that is kept of a contact.
type PersonalData struct {
	Publisher   string               `json:"publisher"`
	Name        string               `json:"name"`
	Email       string               `json:"email"`
	Phone       string               `json:"phone"`
	Earlier     []string             `json:"earlier_details"`
	Timeline    []personalEvent      `json:"timeline"`
	Letters     []personalLetter     `json:"letters"`
	Consents    []Consent            `json:"consents"`
	Nominations []resources.Proposal `json:"nominations"`
}

type personalEvent struct {
	At   time.Time `json:"at"`
	Kind EventKind `json:"kind"`
	Text string    `json:"text"`
}

type personalLetter struct {
	Written     time.Time  `json:"written"`
	Sent        *time.Time `json:"sent"`
	To          string     `json:"to"`
	Subject     string     `json:"subject"`
	Body        string     `json:"body"`
	Attachments []string   `json:"attachments"`
}

// values are the contact's names, addresses and numbers, past and present.
func (c Contact) values() []string {
	all := slices.Sorted(slices.Values(append([]string{c.Name, c.Email, c.Phone}, c.former...)))
	return slices.DeleteFunc(slices.Compact(all), func(value string) bool { return value == "" })
}

func (c Contact) emails() []string {
	return slices.DeleteFunc(c.values(), func(value string) bool { return !mail.ValidEmail(value) })
}

// twins gives the contact and its doubles, such as a merge of publishers leaves.
func twins(ctx context.Context, tx pgx.Tx, c Contact) ([]Contact, error) {
	rows, err := db.New(tx).Contacts(ctx, c.PublisherID)
	return slices.DeleteFunc(postgres.Map(rows, contactOf), func(other Contact) bool {
		return !strings.EqualFold(other.Name, c.Name) || !strings.EqualFold(other.Email, c.Email)
	}), err
}

// joined is the contact with its twins' values among its earlier ones.
func (c Contact) joined(twins []Contact) Contact {
	for _, twin := range twins {
		c.former = slices.Concat(c.former, twin.values())
	}
	c.former = slices.DeleteFunc(c.values(), func(value string) bool {
		return value == c.Name || value == c.Email || value == c.Phone
	})
	return c
}

func contactIDs(list []Contact) []int64 {
	return postgres.Map(list, func(c Contact) int64 { return c.ID })
}

// ExportContact gathers a contact's personal data, and notes that in the history.
func (d *Desk) ExportContact(
	ctx context.Context, by accounts.User, publisherID, id int64,
) (data PersonalData, err error) {
	defer fault.Wrap(&err, "export contact %d", id)
	err = d.changeContact(ctx, by, publisherID, id, func(tx pgx.Tx, p Publisher, c Contact) error {
		same, err := twins(ctx, tx, c)
		if err != nil {
			return err
		}
		c = c.joined(same)
		data = PersonalData{
			Publisher: p.Name, Name: c.Name, Email: c.Email, Phone: c.Phone, Earlier: c.former,
		}
		if err := d.gather(ctx, tx, contactIDs(same), c.emails(), &data); err != nil {
			return err
		}
		entry := d.publisherEntry(by, "contact.export", p, nil, audit.Fields{{"contact_name", c.Name}})
		return audit.Write(ctx, tx, entry)
	})
	return data, err
}

func (d *Desk) gather(
	ctx context.Context, tx pgx.Tx, contacts []int64, emails []string, data *PersonalData,
) error {
	ids, err := db.New(tx).EventsOfContacts(ctx, contacts)
	if err != nil {
		return err
	}
	events, err := d.loadEvents(ctx, ids)
	if err != nil {
		return err
	}
	data.Timeline = postgres.Map(events, func(e Event) personalEvent {
		return personalEvent{e.At, e.Kind, e.Text}
	})
	consents, err := db.New(tx).ConsentsOfContacts(ctx, contacts)
	if err != nil {
		return err
	}
	data.Consents = postgres.Map(consents, consentOf)
	for _, email := range emails {
		letters, err := d.outbox.LettersTo(ctx, email)
		if err != nil {
			return err
		}
		for _, l := range letters {
			data.Letters = append(data.Letters,
				personalLetter{l.QueuedAt, l.SentAt, l.To.Email, l.Subject, l.Body, l.AttachmentNames})
		}
	}
	data.Nominations, err = d.resources.ProposalsFrom(ctx, emails)
	return err
}
