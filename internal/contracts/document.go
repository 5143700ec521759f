package contracts

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/pdf"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Document is a contract's text in one language.
type Document struct{ Title, Body string }

// String is the text as a consent keeps it.
func (doc Document) String() string { return doc.Title + "\n\n" + doc.Body }

func documentOf(text string) Document {
	title, body, _ := strings.Cut(text, "\n\n")
	return Document{title, body}
}

// wording is what the texts about one contract are made of.
type wording struct {
	Contract
	say      func(key string, args ...any) string
	lang     string
	address  string
	reach    []weburl.Scope
	settings Settings
}

func (d *Desk) wording(
	ctx context.Context, tx db.DBTX, c Contract, lang string,
) (w wording, err error) {
	w = wording{Contract: c, lang: lang}
	w.say = func(key string, args ...any) string { return d.say(lang, key, args...) }
	publishers, err := db.New(tx).PublishersByID(ctx, []int64{c.PublisherID})
	if err != nil {
		return w, err
	}
	for _, p := range publishers {
		w.address = strings.ReplaceAll(p.Publisher.Address, "\n", ", ")
	}
	if w.reach, err = reach(ctx, tx, c); err != nil {
		return w, err
	}
	w.settings, err = loadSettings(ctx, tx)
	return w, err
}

func (w wording) values() map[string]string {
	return map[string]string{
		"publisher": w.Publisher, "address": w.address, "number": w.Number,
		"library": cmp.Or(w.settings.Library(w.lang), blank),
		"sites":   w.sites(), "terms": w.terms(),
	}
}

// blank is where a paper is filled in by hand.
const blank = "……………………………………"

func (w wording) date(day time.Time) string {
	if w.lang == "cs" {
		return day.Format("2. 1. 2006")
	}
	return day.Format("2 January 2006")
}

func (w wording) list(scopes []weburl.Scope) string {
	return strings.Join(postgres.Map(scopes, func(s weburl.Scope) string {
		return "- " + w.say("terms."+string(s.Kind), strings.Trim(s.String(), "*./"))
	}), "\n")
}

func (w wording) sites() string {
	if len(w.Exclusions) == 0 {
		return w.list(w.reach)
	}
	return w.list(w.reach) + "\n\n" + w.say("terms.excludes") + "\n" + w.list(w.Exclusions)
}

// terms says all that decides on access, so that no template can leave any of it out.
func (w wording) terms() string {
	parts := []string{w.say("terms.covers") + "\n" + w.list(w.reach)}
	if w.Blanket {
		parts = append(parts, w.say("terms.blanket"))
	}
	if len(w.Exclusions) > 0 {
		parts = append(parts, w.say("terms.excludes")+"\n"+w.list(w.Exclusions))
	}
	start, end := w.say("terms.from_signing"), w.say("terms.no_end")
	if w.StartsOn != nil {
		start = w.say("terms.from", w.date(*w.StartsOn))
	}
	if w.EndsOn != nil {
		end = w.say("terms.until", w.date(*w.EndsOn))
	}
	rules := []string{start, end, w.say("terms.earlier_too")}
	if w.EmbargoMonths > 0 {
		rules = append(rules, w.say("terms.embargo", w.EmbargoMonths))
	}
	if w.OpensProfiled {
		rules = append(rules, w.say("terms.opens_profiled"))
	}
	if w.KeepOpen {
		rules = append(rules, w.say("terms.keep_open"))
	} else {
		rules = append(rules, w.say("terms.close"))
	}
	if w.ReplacesID != 0 {
		rules = append(rules, w.say("terms.replaces"))
	}
	return strings.Join(append(parts, strings.Join(rules, " ")), "\n\n")
}

func (d *Desk) document(ctx context.Context, tx db.DBTX, w wording) (Document, error) {
	template, err := d.template(ctx, tx, ContractTemplate, w.lang)
	filled := template.fill(w.values())
	return Document{filled.Subject, filled.Body}, err
}

// PDF sets a contract for signing. One that was agreed online is given as it
// was agreed; any other has today's terms in today's template.
func (d *Desk) PDF(ctx context.Context, c Contract, lang string) (_ []byte, err error) {
	defer fault.Wrap(&err, "make the PDF of contract %d", c.ID)
	return d.pdf(ctx, d.pool, c, lang)
}

func (d *Desk) pdf(ctx context.Context, tx db.DBTX, c Contract, lang string) ([]byte, error) {
	consent, err := loadConsent(ctx, tx, c.ID)
	if err != nil {
		return nil, err
	}
	if consent.Agreed {
		lang = consent.Lang
	}
	w, err := d.wording(ctx, tx, c, lang)
	if err != nil {
		return nil, err
	}
	doc, err := d.document(ctx, tx, w)
	if err != nil {
		return nil, err
	}
	closing := w.say("terms.signatures", blank)
	if consent.Agreed {
		doc, closing = documentOf(consent.Text), consent.receipt(w, d.clock.Zone)
	}
	if c.Number != "" {
		doc.Body = w.say("terms.number", c.Number) + "\n\n" + doc.Body
	}
	return pdf.Make(pdf.Document{
		Title: doc.Title, Text: doc.Body + "\n\n\n" + closing, Made: d.clock.Now(),
	})
}
