package staff

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) engineRoutes(r *web.Router) {
	r.Get("/engines", accounts.View, s.listEngines)
	r.Form("/engines/template", accounts.Configure, s.heritrixTemplate)
}

func (s *site) listEngines(c web.Context) error {
	list, err := s.Harvests.Engines(c.Ctx())
	if err != nil {
		return err
	}
	loads, err := s.Harvests.Loads(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(harvestviews.Engines(list, loads))
}

func (s *site) heritrixTemplate(c web.Context) error {
	settings, err := s.Harvests.Settings(c.Ctx())
	if err != nil {
		return err
	}
	initial := harvests.Template{
		Text: cmp.Or(settings.Template, heritrix.UsualTemplate), Version: settings.Version,
	}
	return settingsPage[harvests.Template]{
		of: settings.Object(), initial: initial, save: s.Harvests.SaveTemplate,
		view: func(f ui.Form, history desk.History) templ.Component {
			return harvestviews.Template(settings, f, history)
		},
	}.serve(s, c)
}
