package staff

import (
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) negotiationRoutes(r *web.Router) {
	r.Form("/contracts/:id/letter", accounts.Contract, s.ofContract(s.writeLetter))
	r.Form("/contracts/settings", accounts.Contract, s.contractSettings)
	r.Form("/contracts/templates/:kind/:lang", accounts.Contract, s.editTemplate)
}

func (s *site) writeLetter(c web.Context, contract contracts.Contract) error {
	if !contract.CanBeAsked() && c.Request().Method != http.MethodPost {
		return done(c, paths.Contract(contract.ID), "done.no_longer_draft")
	}
	contacts, err := s.Contracts.Contacts(c.Ctx(), contract.PublisherID)
	if err != nil {
		return err
	}
	contacts = slices.DeleteFunc(contacts, func(c contracts.Contact) bool { return !c.Reachable() })
	initial := contracts.Asking{
		Lang: languageOf(c), WithPDF: true, To: append(contacts, contracts.Contact{})[0].ID,
	}
	initial.Template, err = s.Contracts.Template(c.Ctx(), contracts.RequestTemplate, initial.Lang)
	if err != nil {
		return err
	}
	initial.Version = contract.Version
	return formPage[contracts.Asking]{
		initial: initial,
		rival:   s.lastChange(c, contract.Object()),
		// The button that refreshes the preview saves nothing, as one that adds a row.
		more: func(*contracts.Asking, string) string { return "" },
		show: func(f ui.Form, in contracts.Asking) (templ.Component, error) {
			in.PortalURL = s.Sites.Portal
			preview, problems, err := s.Contracts.PreviewRequest(c.Ctx(), c.User(), contract, in)
			return contractviews.Compose(contractviews.Draft{
				Contract: contract, Contacts: contacts, Lang: in.Lang, Preview: preview,
				Obstacle: problems[fault.Whole], CanSend: s.Outbox.CanSend(),
			}, f), err
		},
		save: func(in contracts.Asking) error {
			in.PortalURL = s.Sites.Portal
			err := s.Contracts.Ask(c.Ctx(), c.User(), contract.ID, in)
			return doneUnless(err, c, paths.Contract(contract.ID), "done.asked")
		},
	}.serve(c)
}

func (s *site) contractSettings(c web.Context) error {
	settings, err := s.Contracts.Settings(c.Ctx())
	if err != nil {
		return err
	}
	return settingsPage[contracts.Settings]{
		of: settings.Object(), initial: settings, save: s.Contracts.Configure,
		view: func(f ui.Form, history desk.History) templ.Component {
			return contractviews.Settings(f, settings.Version, history)
		},
	}.serve(s, c)
}

func (s *site) editTemplate(c web.Context) error {
	kind, lang := contracts.TemplateKind(c.Param("kind")), c.Param("lang")
	stored, err := s.Contracts.Template(c.Ctx(), kind, lang)
	if err != nil {
		return err
	}
	initial := stored
	if c.Query("standard") != "" {
		initial = s.Contracts.StandardTemplate(kind, lang)
		initial.Version = stored.Version
	}
	return formPage[contracts.Template]{
		initial: initial,
		rival:   s.lastChange(c, contracts.Settings{}.Object()),
		show: simply[contracts.Template](func(f ui.Form) templ.Component {
			return contractviews.Template(kind, lang, f, stored.Version)
		}),
		save: func(in contracts.Template) error {
			err := s.Contracts.SaveTemplate(c.Ctx(), c.User(), kind, lang, in)
			return doneUnless(err, c, "/contracts/settings", "done.saved")
		},
	}.serve(c)
}
