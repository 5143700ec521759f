package staff

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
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

func (s *site) inboxEntry(c web.Context, n resources.Nomination) (e inboxviews.Entry, err error) {
	if e.Nomination = n; n.State == resources.Waiting {
		e.Kin, err = s.Resources.KinOf(c.Ctx(), n.URL)
	}
	return e, err
}

func (s *site) listNominations(c web.Context) error {
	state := cmp.Or(resources.InboxState(c.Query("state")), resources.Waiting)
	page, err := s.Resources.Inbox(c.Ctx(), state, c.After())
	if err != nil {
		return err
	}
	entries, err := postgres.TryMap(
		page.Items,
		func(n resources.Nomination) (inboxviews.Entry, error) {
			return s.inboxEntry(c, n)
		},
	)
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
			entry, err := s.inboxEntry(c, n)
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
