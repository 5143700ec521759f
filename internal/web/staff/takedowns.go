package staff

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/accessviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) listTakedowns(c web.Context) error {
	page, err := s.Access.Takedowns(c.Ctx(), c.Query("q"), c.Query("state") == "lifted", c.After())
	if err != nil {
		return err
	}
	return c.Show(accessviews.Takedowns(page))
}

func (s *site) takeDown(c web.Context) error {
	var id int64
	return weighedPage[access.Order]{
		formPage: formPage[access.Order]{
			initial: access.Order{URL: c.Query("url"), DecidedBy: c.User().DisplayName()},
			show:    simply[access.Order](accessviews.Order),
		},
		change: func(on access.Stage, in access.Order) (err error) {
			id, err = on.Access.TakeDown(c.Ctx(), c.User(), in)
			return err
		},
		after: func(access.Order) error { return done(c, paths.Takedown(id), "done.taken_down") },
	}.serve(s, c)
}

// takedownPage shows a takedown, and takes the form that lifts it.
func (s *site) takedownPage(c web.Context) error {
	t, err := s.Access.Takedown(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return weighedPage[access.Justification]{
		formPage: formPage[access.Justification]{
			show: func(f ui.Form, _ access.Justification) (templ.Component, error) {
				history, err := s.historyOf(c, t.Object())
				return accessviews.Takedown(t, f, history), err
			},
		},
		change: func(on access.Stage, in access.Justification) error {
			return on.Access.Lift(c.Ctx(), c.User(), t.ID, in)
		},
		after: func(access.Justification) error { return done(c, paths.Takedown(t.ID), "done.lifted") },
	}.serve(s, c)
}

// previewBlocked answers with a link, since a form may not lead to another origin.
func (s *site) previewBlocked(c web.Context) error {
	t, err := s.Access.Takedown(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	latest := replay.Path(
		*cmp.Or(s.Clock.EndOf(t.Until), new(s.Clock.Now())), replay.Plain, t.Scope.URL,
	)
	return formPage[access.Justification]{
		show: simply[access.Justification](func(f ui.Form) templ.Component {
			return accessviews.Preview(t, f, "")
		}),
		save: func(in access.Justification) error {
			grant, err := s.Access.GrantBlockedPreview(c.Ctx(), c.User(), sessionOf(c), t.ID, in)
			if err != nil {
				return err
			}
			return c.Show(
				accessviews.Preview(t, ui.Form{}, s.previewURL(grant, cmp.Or(c.Query("to"), latest))),
			)
		},
	}.serve(c)
}
