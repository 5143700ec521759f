package staff

import (
	"context"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) settingsRoutes(r *web.Router) {
	r.Form("/settings", accounts.Configure, s.selectionSettings)
}

func (s *site) selectionSettings(c web.Context) error {
	settings, err := s.Resources.Settings(c.Ctx())
	if err != nil {
		return err
	}
	return settingsPage[resources.Settings]{
		of: settings.Object(), initial: settings, save: s.Resources.Configure,
		view: func(f ui.Form, history desk.History) templ.Component {
			return resourceviews.Settings(f, settings.Version, history)
		},
	}.serve(s, c)
}

// settingsPage is a form above its history, to which a save leads back.
type settingsPage[In any] struct {
	of      audit.Object
	initial In
	view    func(ui.Form, desk.History) templ.Component
	save    func(context.Context, accounts.User, In) error
}

func (p settingsPage[In]) serve(s *site, c web.Context) error {
	return formPage[In]{
		initial: p.initial,
		rival:   s.lastChange(c, p.of),
		show: func(f ui.Form, _ In) (templ.Component, error) {
			history, err := s.historyOf(c, p.of)
			return p.view(f, history), err
		},
		save: func(in In) error {
			return doneUnless(p.save(c.Ctx(), c.User(), in), c, c.Request().URL.Path, "done.saved")
		},
	}.serve(c)
}
