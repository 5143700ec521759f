package staff

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/inboxviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) inboxRoutes(r *web.Router) {
	r.Get("/nominations", accounts.Select, s.listNominations)
	r.Get("/nominations/:id", accounts.View, s.showNomination)
	r.Post("/nominations/:id", accounts.Select, s.showNomination)
	r.Post("/nominations/:id/take", accounts.Select, s.takeNomination)
	r.Post("/nominations/:id/discard", accounts.Select, s.discardNomination)
}

// inboxEntries adds the known relatives to nominations that wait.
func (s *site) inboxEntries(
	c web.Context, list ...resources.Nomination,
) ([]inboxviews.Entry, error) {
	entries := postgres.Map(list, func(n resources.Nomination) inboxviews.Entry {
		return inboxviews.Entry{Nomination: n}
	})
	if len(list) == 0 || list[0].State != resources.Waiting {
		return entries, nil
	}
	urls := postgres.Map(list, func(n resources.Nomination) weburl.URL { return n.URL })
	all, err := s.Resources.KinOfAll(c.Ctx(), urls)
	for i, kin := range all {
		entries[i].Kin = kin
	}
	return entries, err
}

func (s *site) listNominations(c web.Context) error {
	state := cmp.Or(resources.InboxState(c.Query("state")), resources.Waiting)
	page, err := s.Resources.Inbox(c.Ctx(), state, c.After())
	if err != nil {
		return err
	}
	entries, err := s.inboxEntries(c, page.Items...)
	if err != nil {
		return err
	}
	return c.Show(inboxviews.List(entries, page.Next, page.Total))
}

// showNomination also takes the form that dismisses it.
func (s *site) showNomination(c web.Context) error {
	n, err := s.Resources.Nomination(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return formPage[resources.Dismissal]{
		initial: resources.Dismissal{Tell: true},
		show: func(f ui.Form, _ resources.Dismissal) (templ.Component, error) {
			entry, err := postgres.One(s.inboxEntries(c, n))
			if err != nil {
				return nil, err
			}
			history, err := s.historyOf(c, n.Object())
			return inboxviews.Show(entry, f, history), err
		},
		save: func(in resources.Dismissal) error {
			err := s.Resources.Dismiss(c.Ctx(), c.User(), n.ID, in)
			return doneUnless(err, c, "/nominations", "done.dismissed")
		},
	}.serve(c)
}

func (s *site) takeNomination(c web.Context) error {
	err := s.Resources.Take(c.Ctx(), c.User(), c.ID("id"), c.Number("resource"))
	return doneUnless(err, c, "/nominations", "done.taken")
}

func (s *site) discardNomination(c web.Context) error {
	err := s.Resources.Discard(c.Ctx(), c.User(), c.ID("id"))
	return doneUnless(err, c, "/nominations", "done.removed")
}
