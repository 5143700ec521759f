package contracts

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// EraseContact deletes a contact and its personal data, from the history too.
// Contracts stand, with the text and the time of each consent.
func (d *Desk) EraseContact(
	ctx context.Context, by accounts.User, publisherID, id int64,
) (err error) {
	defer fault.Wrap(&err, "erase contact %d", id)
	return d.changeContact(ctx, by, publisherID, id, func(tx pgx.Tx, p Publisher, c Contact) error {
		same, err := twins(ctx, tx, c)
		if err != nil {
			return err
		}
		q, person, ids := db.New(tx), c.joined(same), contactIDs(same)
		entry := d.publisherEntry(by, "contact.erase", p, nil, nil)
		return postgres.InTurn(
			func() error { return d.eraseLetters(ctx, tx, same, person.emails()) },
			func() error { return d.resources.ForgetProposer(ctx, tx, person.emails()) },
			func() error { return eraseMentions(ctx, tx, person, ids) },
			func() error { return q.EraseContactsWords(ctx, ids) },
			func() error { return q.DeleteContacts(ctx, ids) },
			func() error { return audit.Write(ctx, tx, entry) },
		)
	})
}

func (d *Desk) eraseLetters(ctx context.Context, tx pgx.Tx, to []Contact, emails []string) error {
	for _, c := range to {
		if err := d.cutOff(ctx, tx, c); err != nil {
			return err
		}
	}
	for _, email := range emails {
		if err := d.outbox.Erase(ctx, tx, email); err != nil {
			return err
		}
	}
	return nil
}

// eraseMentions clears the contact's values from the free text of its publisher
// and contracts, and from their history. Names of publishers and sites stay.
func eraseMentions(ctx context.Context, tx pgx.Tx, c Contact, ids []int64) error {
	q := db.New(tx)
	consents, err := q.ConsentsOfContacts(ctx, ids)
	if err != nil {
		return err
	}
	anyValue := c.pattern(consents)
	err = q.EraseMentions(ctx, db.EraseMentionsParams{
		PublisherID: c.PublisherID, Mark: audit.Erased,
		Pattern: `(?<![[:alnum:]])(` + anyValue + `)(?![[:alnum:]])`,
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

// pattern matches any of the contact's values, and the names that it signed with.
func (c Contact) pattern(consents []db.Consent) string {
	// Anything can be typed on the portal, and "a" must not be cut from every note.
	const shortestName = 4
	values := c.values()
	for _, consent := range consents {
		if utf8.RuneCountInString(consent.Name) >= shortestName {
			values = append(values, consent.Name)
		}
	}
	// The longest first, or a name would be found inside an address.
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return strings.Join(postgres.Map(values, regexp.QuoteMeta), "|")
}

func eraser(mention *regexp.Regexp) func(field, value string) string {
	personal := []string{"contact_name", "email", "phone", "note", "reason", "address", "file"}
	return func(field, value string) string {
		// Twice, since two mentions may share the one character between them.
		for i := 0; i < 2 && slices.Contains(personal, field); i++ {
			value = mention.ReplaceAllString(value, "${1}"+audit.Erased+"${2}")
		}
		return value
	}
}
