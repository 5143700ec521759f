package contracts

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Why a request's reminders stop, beside a Reply and a Bounce.
const (
	stopDecided    = "decided"
	stopSuperseded = "superseded"
	stopNoContact  = "no-contact"
)

// Asking is the form of a letter that asks for a signature.
type Asking struct {
	// To is one of the publisher's contacts, or 0 for the new one that is typed here.
	To          int64  `form:"to"`
	ContactName string `form:"contact_name"`
	Email       string `form:"email"`
	Lang        string `form:"lang" validate:"oneof=cs en"`
	// Template's Version is the contract's.
	Template `validate:"-"`
	WithPDF  bool `form:"with_pdf"`
	// PortalURL is where the link leads.
	PortalURL string `form:"-"`
}

// letter is one letter of a request, before it is queued.
type letter struct {
	kind     EventKind
	request  db.Request
	to       Contact
	template Template
	wording  wording
	files    []mail.Attachment
}

func (l letter) message(token string, lastDay time.Time) mail.Message {
	values := l.wording.values()
	values["contact"], values["officer"] = l.to.Name, l.request.OfficerName
	values["link"] = l.request.PortalURL + ConsentPath + token
	values["link_until"] = l.wording.date(lastDay)
	filled := l.template.fill(values)
	return mail.Message{
		To:      mail.Address{Name: l.to.Name, Email: l.to.Email},
		ReplyTo: mail.Address{Name: l.request.OfficerName, Email: l.request.OfficerEmail},
		Subject: filled.Subject, Body: filled.Body, Attachments: l.files,
	}
}

func (d *Desk) lastDayOfLink(l letter) time.Time {
	return d.clock.Today().AddDate(0, 0, l.wording.settings.LinkDays)
}

// compose also says what keeps the letter from being sent.
func (d *Desk) compose(
	ctx context.Context, tx db.DBTX, by accounts.User, c Contract, in Asking,
) (l letter, problems fault.Invalid, err error) {
	l = letter{kind: requestLetter, template: in.Template, to: Contact{
		Name: in.ContactName, Email: in.Email,
	}}
	l.request = db.Request{
		ContractID: c.ID, OfficerName: by.DisplayName(), OfficerEmail: by.Email,
		Lang: in.Lang, PortalURL: in.PortalURL,
	}
	if l.wording, err = d.wording(ctx, tx, c, in.Lang); err == nil && in.To != 0 {
		l.to, err = loadContact(ctx, tx, c.PublisherID, in.To)
	}
	problems = fault.Check(in)
	maps.Copy(problems, in.check(RequestTemplate))
	maps.Copy(problems, l.to.check())
	switch {
	case !mail.ValidEmail(by.Email):
		problems.Add(fault.Whole, "officer_without_email")
	case l.wording.settings.Library(in.Lang) == "":
		problems.Add(fault.Whole, "library_unnamed")
	case len(l.wording.reach) == 0:
		problems.Add(fault.Whole, "blanket_without_resources")
	case c.lapsed(d.clock.Today()):
		problems.Add(fault.Whole, "offer_lapsed")
	case in.To == 0 && in.Email == "":
		problems.Add("email", "required")
	case !l.to.Reachable():
		problems.Add("to", "choose")
	}
	return l, problems, err
}

// CanBeAsked reports whether a signature can be asked for.
func (c Contract) CanBeAsked() bool { return c.Status.Open() && c.Licence.Type == "" }

// lapsed reports whether the contract's last day has passed.
func (c Contract) lapsed(today time.Time) bool { return c.EndsOn != nil && c.EndsOn.Before(today) }

// PreviewRequest gives the letter as it would go, with a link that leads nowhere.
func (d *Desk) PreviewRequest(
	ctx context.Context, by accounts.User, c Contract, in Asking,
) (m mail.Message, problems fault.Invalid, err error) {
	defer fault.Wrap(&err, "preview a letter")
	l, problems, err := d.compose(ctx, d.pool, by, c, in)
	if err != nil {
		return m, nil, err
	}
	return l.message("…", d.lastDayOfLink(l)), problems, nil
}

// Ask sends a request for a signature. It takes the place of any earlier one,
// whose links and reminders end.
func (d *Desk) Ask(ctx context.Context, by accounts.User, id int64, in Asking) (err error) {
	defer fault.Wrap(&err, "ask for a signature of contract %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, c Contract) error {
		if !c.CanBeAsked() || c.Version != in.Version {
			return fault.ErrConflict
		}
		l, problems, err := d.compose(ctx, tx, by, c, in)
		if err := cmp.Or(err, problems.Err()); err != nil {
			return err
		}
		if in.To == 0 {
			p := Publisher{ID: c.PublisherID, PublisherDetails: PublisherDetails{Name: c.Publisher}}
			if l.to, err = d.insertContact(ctx, tx, by, p, l.to); err != nil {
				return err
			}
		}
		if in.WithPDF {
			if l.files, err = d.attachment(ctx, tx, c, in.Lang); err != nil {
				return err
			}
		}
		asked := c
		asked.state = Negotiation
		// The new version also keeps a form that is sent twice from writing twice.
		return postgres.InTurn(
			func() error { return d.startRequest(ctx, tx, &l) },
			func() error { return d.send(ctx, tx, by.Actor(), l) },
			func() error {
				return d.store(ctx, tx, by.Actor(), "contract.ask", c, asked, audit.Change{
					Field: "language", To: in.Lang,
				})
			},
		)
	})
}
