package contracts

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

func (d *Desk) attachment(
	ctx context.Context, tx pgx.Tx, c Contract, lang string,
) ([]mail.Attachment, error) {
	content, err := d.pdf(ctx, tx, c, lang)
	name := d.FileName(c, lang)
	return []mail.Attachment{{Name: name, MediaType: "application/pdf", Content: content}}, err
}

var notInFileName = regexp.MustCompile(`[^\pL\pN]+`)

// FileName names a contract's PDF.
func (d *Desk) FileName(c Contract, lang string) string {
	name := d.say(lang, "terms.file_name") + " " + c.Number
	return strings.Trim(notInFileName.ReplaceAllString(name, "-"), "-") + ".pdf"
}

func (d *Desk) startRequest(ctx context.Context, tx pgx.Tx, l *letter) (err error) {
	q, r := db.New(tx), l.request
	if err := q.DeleteLinks(ctx, db.DeleteLinksParams{ContractID: r.ContractID}); err != nil {
		return err
	}
	err = d.stopRequests(ctx, tx, db.StopRequestsParams{
		PublisherID: l.wording.PublisherID, ContractID: r.ContractID, Stop: stopSuperseded,
	})
	if err != nil {
		return err
	}
	l.request.ID, err = q.InsertRequest(ctx, db.InsertRequestParams{
		ContractID: r.ContractID, ContactID: &l.to.ID, Lang: r.Lang, PortalURL: r.PortalURL,
		OfficerName: r.OfficerName, OfficerEmail: r.OfficerEmail,
	})
	return err
}

// send queues a letter, and puts it on the timeline. Each letter that asks has a link of its own.
func (d *Desk) send(ctx context.Context, tx pgx.Tx, by audit.Actor, l letter) error {
	token, lastDay := rand.Text(), d.lastDayOfLink(l)
	id, err := d.outbox.Queue(ctx, tx, l.message(token, lastDay))
	if err != nil {
		return err
	}
	event := db.InsertEventParams{
		PublisherID: l.wording.PublisherID, ContractID: &l.request.ContractID, ContactID: &l.to.ID,
		LetterID: &id, Kind: string(l.kind),
	}
	if l.kind != receiptLetter {
		event.RequestID = &l.request.ID
		link := db.InsertLinkParams{
			TokenHash: secret.Hash(token), RequestID: l.request.ID, LastDay: lastDay,
		}
		if err := db.New(tx).InsertLink(ctx, link); err != nil {
			return err
		}
	}
	return d.addEvent(ctx, tx, by, event)
}

// followUp is a later letter of a request, from its kind's template.
func (d *Desk) followUp(
	ctx context.Context, tx pgx.Tx, kind EventKind, c Contract, r db.Request,
) (l letter, err error) {
	l = letter{kind: kind, request: r}
	if l.to, err = loadContact(ctx, tx, c.PublisherID, postgres.Value(r.ContactID)); err != nil {
		return l, err
	}
	if l.template, err = d.template(ctx, tx, TemplateKind(kind), r.Lang); err == nil {
		l.wording, err = d.wording(ctx, tx, c, r.Lang)
	}
	return l, err
}

// stopRequests also cancels those of their letters that have not gone yet.
func (d *Desk) stopRequests(ctx context.Context, tx pgx.Tx, which db.StopRequestsParams) error {
	letters, err := db.New(tx).StopRequests(ctx, which)
	if err != nil || len(letters) == 0 {
		return err
	}
	return d.outbox.Cancel(ctx, tx, letters...)
}

// ConsentPath is where a link's token goes, on the portal.
const ConsentPath = "/consent/"

var consentLink = regexp.MustCompile(ConsentPath + `\w+`)

// WithoutLinks hides the links in a letter from a user who may not sign contracts.
func WithoutLinks(text string, reader accounts.User) string {
	if reader.Can(accounts.Contract) {
		return text
	}
	return consentLink.ReplaceAllString(text, ConsentPath+"…")
}
