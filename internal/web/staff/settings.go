package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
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
	return formPage[resources.Settings]{
		initial: settings,
		rival:   s.lastChange(c, settings.Object()),
		show: func(f ui.Form, _ resources.Settings) (templ.Component, error) {
			history, err := s.historyOf(c, settings.Object())
			return resourceviews.Settings(f, settings.Version, history), err
		},
		save: func(in resources.Settings) error {
			return doneUnless(s.Resources.Configure(c.Ctx(), c.User(), in), c, "/settings", "done.saved")
		},
	}.serve(c)
}
