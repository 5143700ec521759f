package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
)

// Template is the text of a letter, or of the contract.
type Template struct {
	Subject string `json:"subject"`
	Body    string `json:"body"`
}

// TemplateName names a template.
type TemplateName struct {
	Kind contracts.TemplateKind `path:"kind" enum:"request,reminder,receipt,contract"`
	Lang string                 `path:"lang" enum:"cs,en"`
}

type templatePatch struct {
	TemplateName
	Patch[Template]
}

func (a *api) templateOperations() {
	add(a, on("GET /templates/{kind}/{lang}", accounts.Contract, "Read a template"), a.readTemplate)
	add(a, on("PATCH /templates/{kind}/{lang}", accounts.Contract, "Change a template"),
		a.editTemplate)
}

func (a *api) readTemplate(
	ctx context.Context, _ accounts.User, in *TemplateName,
) (*tagged[Template], error) {
	t, err := a.Contracts.Template(ctx, in.Kind, in.Lang)
	return &tagged[Template]{etag(t.Version), Template{t.Subject, t.Body}}, err
}

func (a *api) editTemplate(
	ctx context.Context, by accounts.User, in *templatePatch,
) (*tagged[Template], error) {
	old, err := a.Contracts.Template(ctx, in.Kind, in.Lang)
	if err != nil {
		return nil, err
	}
	t, err := in.over(Template{old.Subject, old.Body}, old.Version)
	if err == nil {
		old.Subject, old.Body = t.Subject, t.Body
		err = a.Contracts.SaveTemplate(ctx, by, in.Kind, in.Lang, old)
	}
	if err != nil {
		return nil, err
	}
	return a.readTemplate(ctx, by, &in.TemplateName)
}
