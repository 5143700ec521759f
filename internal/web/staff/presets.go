package staff

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) presetRoutes(r *web.Router) {
	r.Get("/presets", accounts.View, s.listPresets)
	r.Form("/presets/new", accounts.Harvest, s.createPreset)
	r.Get("/presets/:id", accounts.View, withID(s.Harvests.Preset, s.presetPage))
	r.Post("/presets/:id", accounts.Harvest, withID(s.Harvests.Preset, s.presetPage))
	r.Form("/presets/:id/edit", accounts.Harvest, withID(s.Harvests.Preset, s.editPreset))
	r.Post("/presets/:id/delete", accounts.Harvest, withID(s.Harvests.Preset, s.deletePreset))
	r.Get("/harvests/never", accounts.View, s.neverCrawled)
	r.Post("/harvests/never", accounts.Harvest, s.neverCrawled)
	r.Form("/settings/harvests", accounts.Configure, s.harvestSettings)
}

func (s *site) listPresets(c web.Context) error {
	list, err := s.Harvests.Presets(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(harvestviews.Presets(list))
}

// presetPage shows a preset, and tries an address against it.
func (s *site) presetPage(c web.Context, p harvests.Preset) error {
	history, err := s.historyOf(c, p.Object())
	if err != nil {
		return err
	}
	return formPage[harvests.Question]{
		show: simply[harvests.Question](func(f ui.Form) templ.Component {
			return harvestviews.Preset(p, history, f, harvests.Answer{})
		}),
		save: func(in harvests.Question) error {
			answer, err := s.Harvests.Try(c.Ctx(), c.User(), p, in)
			if err != nil {
				return err
			}
			return c.Show(harvestviews.Preset(p, history, web.FormOf(in), answer))
		},
	}.serve(c)
}

func (s *site) createPreset(c web.Context) error {
	return s.editPreset(c, harvests.Preset{
		Policy: harvests.Policy{Settings: crawl.DefaultSettings()},
	})
}

func (s *site) editPreset(c web.Context, p harvests.Preset) error {
	return formPage[harvests.PresetDetails]{
		initial: p.Details(),
		rival:   s.lastChange(c, p.Object()),
		show: func(f ui.Form, in harvests.PresetDetails) (templ.Component, error) {
			profiles, err := s.Browsing.Profiles(c.Ctx())
			return harvestviews.PresetForm(p, profiles, len(in.Overrides), f), err
		},
		more: func(in *harvests.PresetDetails, _ string) string {
			in.Overrides = append(in.Overrides, harvests.TypedOverride{})
			return fmt.Sprintf("overrides[%d].url", len(in.Overrides)-1)
		},
		save: func(in harvests.PresetDetails) error {
			id, err := s.Harvests.SavePreset(c.Ctx(), c.User(), p, in)
			return doneUnless(err, c, paths.Preset(id), "done.saved")
		},
	}.serve(c)
}

func (s *site) deletePreset(c web.Context, p harvests.Preset) error {
	return doneUnless(s.Harvests.DeletePreset(c.Ctx(), c.User(), p), c, "/presets", "done.removed")
}

func (s *site) neverCrawled(c web.Context) error {
	settings, err := s.Harvests.Settings(c.Ctx())
	if err != nil {
		return err
	}
	return settingsPage[harvests.Lists]{
		of: settings.Object(), initial: settings.Lists, save: s.Harvests.SaveLists,
		view: func(f ui.Form, history desk.History) templ.Component {
			return harvestviews.Never(settings.Lists, f, history)
		},
	}.serve(s, c)
}

func (s *site) harvestSettings(c web.Context) error {
	settings, err := s.Harvests.Settings(c.Ctx())
	if err != nil {
		return err
	}
	return settingsPage[harvests.Notices]{
		of: settings.Object(), initial: settings.Notices, save: s.Harvests.Configure,
		view: func(f ui.Form, history desk.History) templ.Component {
			return harvestviews.Settings(settings, f, history)
		},
	}.serve(s, c)
}
