package contracts

import (
	"cmp"
	"context"
	"regexp"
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

// ExportContact gathers a contact's personal data, and notes that in the history.
func (d *Desk) ExportContact(
	ctx context.Context, by accounts.User, publisherID, id int64,
) (data PersonalData, err error) {
	defer fault.Wrap(&err, "export contact %d", id)
	err = d.changeContact(ctx, by, publisherID, id, func(tx pgx.Tx, p Publisher, c Contact) error {
		data = PersonalData{Publisher: p.Name, Name: c.Name, Email: c.Email, Phone: c.Phone, Earlier: c.former}
		if err := d.gather(ctx, tx, c, &data); err != nil {
			return err
		}
		entry := d.publisherEntry(by, "contact.export", p, nil, audit.Fields{{"contact_name", c.Name}})
		return audit.Write(ctx, tx, entry)
	})
	return data, err
}

func (d *Desk) gather(ctx context.Context, tx pgx.Tx, c Contact, data *PersonalData) error {
	ids, err := db.New(tx).EventsOfContact(ctx, c.ID)
	if err != nil {
		return err
	}
	events, err := d.loadEvents(ctx, ids)
	if err != nil {
		return err
	}
	data.Timeline = postgres.Map(events, func(e Event) personalEvent { return personalEvent{e.At, e.Kind, e.Text} })
	consents, err := db.New(tx).ConsentsOfContact(ctx, c.ID)
	if err != nil {
		return err
	}
	data.Consents = postgres.Map(consents, consentOf)
	for _, email := range c.emails() {
		letters, err := d.outbox.LettersTo(ctx, email)
		if err != nil {
			return err
		}
		for _, l := range letters {
			data.Letters = append(data.Letters,
				personalLetter{l.QueuedAt, l.SentAt, l.To.Email, l.Subject, l.Body, l.AttachmentNames})
		}
	}
	data.Nominations, err = d.resources.ProposalsFrom(ctx, c.emails())
	return err
}

// EraseContact deletes a contact and its personal data, from the history too.
// Contracts stand, with the text and the time of each consent.
func (d *Desk) EraseContact(
	ctx context.Context, by accounts.User, publisherID, id int64,
) (err error) {
	defer fault.Wrap(&err, "erase contact %d", id)
	return d.changeContact(ctx, by, publisherID, id, func(tx pgx.Tx, p Publisher, c Contact) error {
		q := db.New(tx)
		for _, email := range c.emails() {
			if err := d.outbox.Erase(ctx, tx, email); err != nil {
				return err
			}
		}
		return postgres.InTurn(
			func() error { return d.cutOff(ctx, tx, c) },
			func() error { return d.resources.ForgetProposer(ctx, tx, c.emails()) },
			func() error { return eraseMentions(ctx, tx, c) },
			func() error { return q.EraseContactsWords(ctx, id) },
			func() error { return q.DeleteContact(ctx, id) },
			func() error { return audit.Write(ctx, tx, d.publisherEntry(by, "contact.erase", p, nil, nil)) },
		)
	})
}

// eraseMentions clears the contact's values from the free text of its publisher
// and contracts, and from their history. Names of publishers and sites stay.
func eraseMentions(ctx context.Context, tx pgx.Tx, c Contact) error {
	q := db.New(tx)
	consents, err := q.ConsentsOfContact(ctx, c.ID)
	if err != nil {
		return err
	}
	for _, consent := range consents {
		c.former = append(c.former, consent.Name)
	}
	values := c.values()
	// The longest first, or a name would be found inside an address.
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	anyValue := strings.Join(postgres.Map(values, regexp.QuoteMeta), "|")
	err = q.EraseMentions(ctx, db.EraseMentionsParams{
		PublisherID: c.PublisherID, Pattern: `(?<!\w)(` + anyValue + `)(?!\w)`, Mark: audit.Erased,
	})
	if err != nil {
		return err
	}
	contractIDs, err := q.ContractIDsOfPublisher(ctx, c.PublisherID)
	if err != nil {
		return err
	}
	erase := eraser(regexp.MustCompile(`(?i)(^|[^\pL\pN])(?:` + anyValue + `)($|[^\pL\pN])`))
	if err := audit.Rewrite(ctx, tx, audit.Contract, contractIDs, erase); err != nil {
		return err
	}
	return audit.Rewrite(ctx, tx, audit.Publisher, []int64{c.PublisherID}, erase)
}

func eraser(mention *regexp.Regexp) func(field, value string) string {
	personal := []string{"contact_name", "email", "phone", "note", "reason"}
	return func(field, value string) string {
		// Twice, since two mentions may share the one character between them.
		for i := 0; i < 2 && slices.Contains(personal, field); i++ {
			value = mention.ReplaceAllString(value, "${1}"+audit.Erased+"${2}")
		}
		return value
	}
}
