package api

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/web"
)

// Asking is a letter that asks a publisher to agree.
type Asking struct {
	To          int64  `json:"to" doc:"A contact. Without one, name a new one."`
	ContactName string `json:"contact_name"`
	Email       string `json:"email"`
	Lang        string `json:"lang" required:"true" enum:"cs,en"`
	Subject     string `json:"subject" doc:"The default is the template's."`
	Body        string `json:"body" doc:"The default is the template's."`
	WithPDF     bool   `json:"with_pdf"`
}

// Negotiation is how far a request has come.
type Negotiation struct {
	SentAt       *time.Time `json:"sent_at"`
	Undelivered  bool       `json:"undelivered"`
	NextReminder *time.Time `json:"next_reminder"`
	Stop         string     `json:"stop,omitempty" doc:"Why the reminders have stopped."`
	Consent      *Consent   `json:"consent,omitempty"`
}

// Consent is a publisher's answer on the portal.
type Consent struct {
	Agreed   bool      `json:"agreed"`
	Who      string    `json:"who"`
	At       time.Time `json:"at"`
	Checksum string    `json:"checksum" doc:"Of the text that was agreed to."`
}

type pdfQuery struct {
	One
	Lang string `query:"lang" default:"cs" enum:"cs,en"`
}

func (a *api) negotiationOperations() {
	k := a.contract()
	send(a, k.at("GET pdf", accounts.View, "Fetch its text"), "application/pdf", a.sendPDF)
	act(k, k.at("POST request", accounts.Contract, "Write to the publisher"), a.writeLetter)
	about(k, k.at("GET request", accounts.View, "Say how the request stands"), a.negotiation)
}

func (a *api) sendPDF(c web.Context, in *pdfQuery) error {
	contract, err := a.Contracts.Contract(c.Ctx(), in.ID)
	if err != nil {
		return err
	}
	file, err := a.Contracts.PDF(c.Ctx(), contract, in.Lang)
	if err != nil {
		return err
	}
	return c.SendFile(a.Contracts.FileName(contract, in.Lang), "application/pdf", file)
}

func (a *api) writeLetter(
	ctx context.Context, by accounts.User, c contracts.Contract, in Asking,
) error {
	usual, err := a.Contracts.Template(ctx, contracts.RequestTemplate, in.Lang)
	if err != nil {
		return err
	}
	return a.Contracts.Ask(ctx, by, c.ID, contracts.Asking{
		To: in.To, ContactName: in.ContactName, Email: in.Email, Lang: in.Lang,
		WithPDF: in.WithPDF, PortalURL: a.Sites.Portal,
		Template: contracts.Template{
			Subject: cmp.Or(in.Subject, usual.Subject), Body: cmp.Or(in.Body, usual.Body),
			Version: c.Version,
		},
	})
}

func (a *api) negotiation(
	ctx context.Context, id int64, _ contracts.Contract,
) (Negotiation, error) {
	r, err := a.Contracts.Request(ctx, id)
	if err != nil || r == nil {
		return Negotiation{}, err
	}
	out := Negotiation{
		SentAt: r.SentAt, Undelivered: r.Undelivered, NextReminder: r.NextReminder, Stop: r.Stop,
	}
	c, err := a.Contracts.Consent(ctx, id)
	if !c.At.IsZero() {
		out.Consent = &Consent{c.Agreed, c.Who(), c.At, c.Checksum()}
	}
	return out, err
}
