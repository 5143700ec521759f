package staff

import (
	"cmp"
	"errors"
	"slices"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) createHarvest(c web.Context) error {
	kind := harvests.Kind(cmp.Or(c.Query("kind"), string(harvests.Selective)))
	if c.Number("collection") != 0 {
		kind = harvests.Thematic
	}
	if !slices.Contains(harvests.Kinds(), kind) {
		return fault.ErrNotFound
	}
	initial := harvests.NewDefinition(kind)
	initial.Collection = c.Number("collection")
	if id := c.Number("resource"); id != 0 {
		r, err := s.Resources.Resource(c.Ctx(), id)
		if err != nil {
			return err
		}
		initial.Name, initial.Resources = r.Title, []string{r.Seed.URL.String()}
	}
	create := func(in harvests.Definition) (int64, error) {
		return s.Harvests.Create(c.Ctx(), c.User(), in, nil)
	}
	return s.definitionPage(c, harvests.Harvest{Kind: kind}, initial, create)
}

func (s *site) editHarvest(c web.Context) error {
	h, err := s.Harvests.Harvest(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	chosen, err := s.Resources.Resources(c.Ctx(), h.Chosen)
	if err != nil {
		return err
	}
	return s.definitionPage(c, h, h.Definition(chosen), func(in harvests.Definition) (int64, error) {
		return h.ID, s.Harvests.Edit(c.Ctx(), c.User(), h.ID, in)
	})
}

func (s *site) definitionPage(
	c web.Context, h harvests.Harvest, initial harvests.Definition,
	store func(harvests.Definition) (id int64, _ error),
) error {
	return formPage[harvests.Definition]{
		initial: initial,
		rival:   s.lastChange(c, h.Object()),
		show: func(f ui.Form, in harvests.Definition) (templ.Component, error) {
			page, err := s.definitionChoices(c, h, in)
			return harvestviews.Form(page, f), err
		},
		save: func(in harvests.Definition) error {
			id, err := store(in)
			if err != nil {
				return err
			}
			if in.Source == harvests.FromList && h.Listed == 0 {
				return done(c, paths.Harvest(id)+"/list", "done.saved")
			}
			return done(c, paths.Harvest(id), "done.saved")
		},
	}.serve(c)
}

func (s *site) definitionChoices(
	c web.Context, h harvests.Harvest, in harvests.Definition,
) (page harvestviews.FormPage, err error) {
	page = harvestviews.FormPage{Harvest: h, Dates: s.nextDates(in.TypedSchedule)}
	if page.Titles, err = s.titlesOf(c, in.Resources); err != nil {
		return page, err
	}
	if page.Views, err = s.Resources.Views(c.Ctx(), c.User()); err != nil {
		return page, err
	}
	if page.Tree, err = s.Resources.Tree(c.Ctx()); err != nil {
		return page, err
	}
	page.Presets, err = s.Harvests.Presets(c.Ctx())
	return page, err
}

func (s *site) titlesOf(c web.Context, names []string) (map[string]string, error) {
	titles := map[string]string{}
	for _, name := range names[:min(len(names), web.MaxFormRows)] {
		r, err := s.Resources.Named(c.Ctx(), web.Text(name))
		if err == nil {
			titles[name] = r.Title
		} else if !errors.Is(err, fault.ErrNotFound) {
			return nil, err
		}
	}
	return titles, nil
}

const maxSeedListBytes = 500_000_000

func (s *site) replaceSeedList(c web.Context) error {
	h, err := s.Harvests.Harvest(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return uploadPage{
		limit: maxSeedListBytes,
		show: func(f ui.Form) (templ.Component, error) {
			return harvestviews.SeedList(h, f, maxSeedListBytes), nil
		},
		save: func(file uploads.Incoming) error {
			err := s.Harvests.ReplaceList(c.Ctx(), c.User(), h.ID, file.Content)
			return doneUnless(web.AsListProblem(c.Ctx(), err), c, paths.Harvest(h.ID), "done.saved")
		},
	}.serve(c)
}
