package staff

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) contractRoutes(r *web.Router) {
	r.Get("/contracts", accounts.View, s.listContracts)
	r.Form("/contracts/new", accounts.Contract, s.addContract)
	r.Get("/contracts/:id", accounts.View, s.contractPage)
	r.Post("/contracts/:id", accounts.Contract, s.contractPage)
	r.Form("/contracts/:id/edit", accounts.Contract, s.editContract)
}

func (s *site) listContracts(c web.Context) error {
	filter := contracts.Filter{Query: c.Query("q"), Status: contracts.Status(c.Query("status"))}
	page, err := s.Contracts.List(c.Ctx(), filter, c.After())
	if err != nil {
		return err
	}
	waiting, err := s.Contracts.Waiting(c.Ctx(), 0)
	if err != nil {
		return err
	}
	return c.Show(contractviews.List(page, waiting.Total))
}

func (s *site) addContract(c web.Context) error {
	terms := contracts.Terms{Publisher: c.Query("publisher")}
	if id := c.Number("resource"); id != 0 {
		r, err := s.Resources.Resource(c.Ctx(), id)
		if err != nil {
			return err
		}
		terms.Scopes = []contracts.TypedScope{contracts.ScopeFor(r)}
	}
	return s.termsPage(c, contracts.Contract{}, terms, func(in contracts.Terms) (int64, error) {
		return s.Contracts.Add(c.Ctx(), c.User(), in)
	})
}

func (s *site) editContract(c web.Context) error {
	contract, err := s.Contracts.Contract(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	if contract.Status != contracts.Draft {
		return done(c, paths.Contract(contract.ID), "done.no_longer_draft")
	}
	return s.termsPage(c, contract, contract.Terms(), func(in contracts.Terms) (int64, error) {
		return contract.ID, s.Contracts.Edit(c.Ctx(), c.User(), contract.ID, in)
	})
}

func (s *site) termsPage(
	c web.Context, contract contracts.Contract, initial contracts.Terms,
	store func(contracts.Terms) (id int64, _ error),
) error {
	return formPage[contracts.Terms]{
		initial: initial,
		rival:   s.lastChange(c, contract.Object()),
		show: func(f ui.Form, in contracts.Terms) (templ.Component, error) {
			return contractviews.Form(contract, f, len(in.Scopes)), nil
		},
		more: func(in *contracts.Terms, _ string) string {
			in.Scopes = append(in.Scopes, contracts.TypedScope{})
			return fmt.Sprintf("scopes[%d].url", len(in.Scopes)-1)
		},
		save: func(in contracts.Terms) error {
			id, err := store(in)
			if err != nil {
				return err
			}
			if in.Sign {
				return done(c, paths.Contract(id), "done.signed")
			}
			return done(c, paths.Contract(id), "done.draft")
		},
	}.serve(c)
}

// contractPage shows a contract, and takes the form that ends it.
func (s *site) contractPage(c web.Context) error {
	return formPage[contracts.Ending]{
		show: func(f ui.Form, _ contracts.Ending) (templ.Component, error) {
			story, err := s.contractStory(c)
			if f.Failed() {
				story.EndForm = f
			}
			return contractviews.Show(story), err
		},
		save: func(in contracts.Ending) error {
			if err := s.Contracts.End(c.Ctx(), c.User(), c.ID("id"), in); err != nil {
				return err
			}
			return done(c, paths.Contract(c.ID("id")), "done.saved")
		},
	}.serve(c)
}

func (s *site) contractStory(c web.Context) (story contractviews.Story, err error) {
	if story.Contract, err = s.Contracts.Contract(c.Ctx(), c.ID("id")); err != nil {
		return story, err
	}
	if story.Covered, err = s.Contracts.Covered(c.Ctx(), story.Contract, c.After()); err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, story.Object())
	return story, err
}
