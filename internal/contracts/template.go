package contracts

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// TemplateKind is what a template makes.
type TemplateKind string

// The kinds: three letters, and the contract's own text.
const (
	RequestTemplate  TemplateKind = "request"
	ReminderTemplate TemplateKind = "reminder"
	ReceiptTemplate  TemplateKind = "receipt"
	ContractTemplate TemplateKind = "contract"
)

// TemplateKinds lists them all.
func TemplateKinds() []TemplateKind {
	return []TemplateKind{RequestTemplate, ReminderTemplate, ReceiptTemplate, ContractTemplate}
}

// Languages lists those in which the library writes.
func Languages() []string { return []string{"cs", "en"} }

// Placeholders lists what may stand in braces. The first must be in the body.
// A contract's text names no contact, so that it can outlive their erasure.
func (k TemplateKind) Placeholders() []string {
	switch k {
	case ContractTemplate:
		return []string{"terms", "publisher", "address", "library"}
	case ReceiptTemplate:
		return []string{"number", "sites", "contact", "publisher", "officer", "library"}
	}
	return []string{"link", "link_until", "sites", "contact", "publisher", "officer", "library"}
}

// Template is a text with placeholders. A contract's Subject is its title.
type Template struct {
	Subject string `form:"subject" validate:"required,line,max=300"`
	Body    string `form:"body" validate:"required,text,max=50000"`
	Version int64  `form:"version"`
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

func (t Template) check(kind TemplateKind) fault.Invalid {
	problems, known := fault.Check(t), kind.Placeholders()
	for field, text := range map[string]string{"subject": t.Subject, "body": t.Body} {
		for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
			if !slices.Contains(known, match[1]) || field == "subject" && match[1] == "link" {
				problems.Add(field, "unknown_placeholder", match[0])
			}
		}
	}
	if needed := "{" + known[0] + "}"; !strings.Contains(t.Body, needed) {
		problems.Add("body", "missing_placeholder", needed)
	}
	return problems
}

// fill replaces in one pass, so that braces in a value stay text.
func (t Template) fill(values map[string]string) Template {
	replace := func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(name string) string {
			return values[strings.Trim(name, "{}")]
		})
	}
	return Template{
		Subject: strings.Join(strings.Fields(replace(t.Subject)), " "), Body: replace(t.Body),
	}
}

// Template gives the library's own template, or else the one that comes with waadmin.
func (d *Desk) Template(
	ctx context.Context, kind TemplateKind, lang string,
) (_ Template, err error) {
	defer fault.Wrap(&err, "read the template %s", kind)
	return d.template(ctx, d.pool, kind, lang)
}

func (d *Desk) template(
	ctx context.Context, tx db.DBTX, kind TemplateKind, lang string,
) (Template, error) {
	if !slices.Contains(TemplateKinds(), kind) || !slices.Contains(Languages(), lang) {
		return Template{}, fault.ErrNotFound
	}
	row, err := db.New(tx).TemplateOf(ctx, db.TemplateOfParams{Kind: string(kind), Lang: lang})
	if errors.Is(err, pgx.ErrNoRows) {
		return d.StandardTemplate(kind, lang), nil
	}
	return Template(row), err
}

// StandardTemplate is the one that comes with waadmin.
func (d *Desk) StandardTemplate(kind TemplateKind, lang string) Template {
	key := "template." + string(kind)
	return Template{Subject: d.say(lang, key+"_subject"), Body: d.say(lang, key+"_body")}
}

// SaveTemplate replaces a template. Texts that were agreed to stay as they are.
func (d *Desk) SaveTemplate(
	ctx context.Context, by accounts.User, kind TemplateKind, lang string, in Template,
) (err error) {
	defer fault.Wrap(&err, "save the template %s", kind)
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		old, err := d.template(ctx, tx, kind, lang)
		if err := cmp.Or(err, in.check(kind).Err()); err != nil {
			return err
		}
		err = postgres.Changed(db.New(tx).PutTemplate(ctx, db.PutTemplateParams{
			Kind: string(kind), Lang: lang, Subject: in.Subject, Body: in.Body, Version: in.Version,
		}))
		changes := audit.Diff(old.fields(), in.fields())
		if err != nil || len(changes) == 0 {
			return err
		}
		which := []audit.Change{{Field: "template_kind", To: string(kind)}, {
			Field: "language", To: lang,
		}}
		return audit.Write(ctx, tx, audit.Entry{
			At: d.clock.Now(), By: by.Actor(), Action: "settings.template", Subject: Settings{}.Object(),
			Changes: append(which, changes...),
		})
	})
}

func (t Template) fields() audit.Fields {
	return audit.Fields{{"subject", t.Subject}, {"body", t.Body}}
}
