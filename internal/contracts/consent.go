package contracts

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Consent is a publisher's answer on the portal.
type Consent struct {
	Agreed bool `json:"agreed"`
	// These four are empty once the contact is erased.
	Name     string `json:"name"`
	Position string `json:"position"`
	Email    string `json:"email"`
	From     string `json:"from"`
	Lang     string `json:"language"`
	// Text is the terms, exactly as they were shown.
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

func consentOf(row db.Consent) Consent {
	return Consent{
		row.Agreed, row.Name, row.Position, row.Email, row.Client, row.Lang, row.Text, row.At,
	}
}

// Document is the text that was answered.
func (c Consent) Document() Document { return documentOf(c.Text) }

// Checksum is the SHA-256 of the Text, by which a receipt can be matched to it.
func (c Consent) Checksum() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(c.Text))) }

// Who names the person who answered. It is empty once they are erased.
func (c Consent) Who() string {
	parts := slices.DeleteFunc([]string{c.Name, c.Position, c.Email}, func(s string) bool {
		return s == ""
	})
	return strings.Join(parts, ", ")
}

func (c Consent) receipt(w wording, zone *time.Location) string {
	at := c.At.In(zone)
	when := w.date(at) + at.Format(" 15:04:05 MST")
	return w.say("terms.receipt", cmp.Or(c.Who(), audit.Erased), when, c.Checksum())
}

// Consent gives the publisher's answer, or the zero Consent if they gave none online.
func (d *Desk) Consent(ctx context.Context, id int64) (_ Consent, err error) {
	defer fault.Wrap(&err, "find the consent to contract %d", id)
	return loadConsent(ctx, d.pool, id)
}

func loadConsent(ctx context.Context, tx db.DBTX, id int64) (Consent, error) {
	row, err := db.New(tx).ConsentOf(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return Consent{}, nil
	}
	return consentOf(row), err
}

// ErrUnread says that the terms differ from those that the publisher's page showed.
var ErrUnread = errors.New("the terms must be read again")

var publisher = audit.Actor{Name: audit.PublisherOnline}

// Answer takes a publisher's consent or refusal. Consent signs the contract,
// and mails a receipt.
func (d *Desk) Answer(ctx context.Context, token string, in Answer) (err error) {
	defer fault.Wrap(&err, "take a publisher's answer")
	return postgres.Briefly(ctx, d.pool, func(tx pgx.Tx) error {
		r, err := d.requestByLink(ctx, tx, token)
		if err != nil {
			return err
		}
		old, err := d.lock(ctx, tx, r.ContractID)
		if err != nil || !old.Status.Open() {
			return cmp.Or(err, fault.ErrConflict)
		}
		// The link may have been ended while this waited for the lock.
		if r, err = d.requestByLink(ctx, tx, token); err != nil {
			return err
		}
		o, err := d.offer(ctx, tx, r, old, in.Lang, &in)
		if err != nil {
			return err
		}
		if err := in.check(old, o); err != nil {
			return err
		}
		if err := d.keepAnswer(ctx, tx, o, in); err != nil {
			return err
		}
		if in.Decline {
			return d.end(ctx, tx, publisher, old, Ending{})
		}
		return d.agree(ctx, tx, old, o, in.Lang)
	})
}

func (in Answer) check(offered Contract, o Offer) error {
	problems := fault.Check(in)
	if in.Decline {
		return problems.Err()
	}
	_, more := in.narrow(offered, o.Scopes)
	maps.Copy(problems, more)
	if !in.Entitled {
		problems.Add("entitled", "not_entitled")
	}
	if len(problems) == 0 && in.Read != o.Digest() {
		return ErrUnread
	}
	return problems.Err()
}

func (d *Desk) keepAnswer(ctx context.Context, tx pgx.Tx, o Offer, in Answer) error {
	c, kind := o.Contract, agreedOnline
	contact, err := loadContact(ctx, tx, c.PublisherID, postgres.Value(o.request.ContactID))
	if err != nil {
		return err
	}
	err = db.New(tx).InsertConsent(ctx, db.InsertConsentParams{
		ContractID: c.ID, ContactID: &contact.ID, Agreed: !in.Decline,
		Name: in.Name, Position: in.Position, Email: contact.Email, Client: in.From,
		Lang: in.Lang, Text: o.Document.String(), At: d.clock.Now(),
	})
	if err != nil {
		return err
	}
	if in.Decline {
		kind = declinedOnline
	}
	return d.addEvent(ctx, tx, publisher, db.InsertEventParams{
		PublisherID: c.PublisherID, ContractID: &c.ID, ContactID: &contact.ID,
		Kind: string(kind), Text: in.Comment,
	})
}

func (d *Desk) agree(ctx context.Context, tx pgx.Tx, old Contract, o Offer, lang string) error {
	c, today := o.Contract, d.clock.Today()
	c.SignedOn, c.StartsOn = &today, cmp.Or(c.StartsOn, &today)
	c, err := d.sign(ctx, tx, c)
	if err != nil {
		return err
	}
	if err := d.store(ctx, tx, publisher, "contract.consent", old, c); err != nil {
		return err
	}
	o.request.Lang = lang
	receipt, err := d.followUp(ctx, tx, receiptLetter, c, o.request)
	if err != nil {
		return err
	}
	if receipt.files, err = d.attachment(ctx, tx, c, lang); err != nil {
		return err
	}
	return d.send(ctx, tx, audit.Actor{Name: audit.System}, receipt)
}
