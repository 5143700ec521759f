package staff

import (
	"fmt"
	"net/http"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

// termsForm is the terms, with the wish to go on to a letter.
type termsForm struct {
	contracts.Terms
	Write bool `form:"write"`
}

func moreScopes(in *contracts.Terms) string {
	in.Scopes = append(in.Scopes, contracts.TypedScope{})
	return fmt.Sprintf("scopes[%d].url", len(in.Scopes)-1)
}

// newTerms starts from what the address names: a resource, a publisher, or a contract to replace.
func (s *site) newTerms(c web.Context) (contracts.Terms, error) {
	terms := contracts.Terms{Publisher: c.Query("publisher")}
	if id := c.Number("replaces"); id != 0 {
		old, err := s.Contracts.Contract(c.Ctx(), id)
		return old.Successor(), err
	}
	if terms.Resource = c.Number("resource"); terms.Resource == 0 {
		return terms, nil
	}
	r, err := s.Resources.Resource(c.Ctx(), terms.Resource)
	if err != nil {
		return terms, err
	}
	terms.Scopes = contracts.ScopesFor(r)
	holdings, err := s.Contracts.Holdings(c.Ctx(), r.ID)
	if len(holdings[r.ID]) > 0 {
		terms.Publisher = holdings[r.ID][0].Publisher
	}
	return terms, err
}

func (s *site) addContract(c web.Context) error {
	terms, err := s.newTerms(c)
	if err != nil {
		return err
	}
	page := contractviews.TermsPage{Licence: c.Query("licence") != "" || terms.Type != ""}
	return s.termsPage(c, page, terms, func(on access.Stage, in contracts.Terms) (int64, error) {
		if page.Licence && in.Type == "" {
			return 0, fault.Field("licence", "choose")
		}
		return on.Contracts.Add(c.Ctx(), c.User(), in)
	})
}

func (s *site) editContract(c web.Context, contract contracts.Contract) error {
	if !contract.Status.Open() && c.Request().Method != http.MethodPost {
		return done(c, paths.Contract(contract.ID), "done.no_longer_draft")
	}
	page := contractviews.TermsPage{Contract: contract, Licence: contract.Licence.Type != ""}
	return s.termsPage(c, page, contract.Terms(), func(
		on access.Stage, in contracts.Terms,
	) (int64, error) {
		return contract.ID, on.Contracts.Edit(c.Ctx(), c.User(), contract.ID, in)
	})
}

func (s *site) termsPage(
	c web.Context, page contractviews.TermsPage, initial contracts.Terms,
	store func(access.Stage, contracts.Terms) (id int64, _ error),
) error {
	var id int64
	return weighedPage[termsForm]{
		formPage: formPage[termsForm]{
			initial: termsForm{Terms: initial},
			rival:   s.lastChange(c, page.Contract.Object()),
			more:    func(in *termsForm, _ string) string { return moreScopes(&in.Terms) },
			show: func(f ui.Form, in termsForm) (templ.Component, error) {
				return contractviews.Form(page, f, in.Terms), nil
			},
		},
		change: func(on access.Stage, in termsForm) (err error) {
			id, err = store(on, in.Terms)
			return err
		},
		quiet: func(in termsForm) bool { return !in.Sign },
		after: func(in termsForm) error {
			switch {
			case in.Sign:
				return done(c, paths.Contract(id), "done.signed")
			case in.Write:
				return c.SeeOther(paths.Contract(id) + "/letter")
			}
			return done(c, paths.Contract(id), "done.draft")
		},
	}.serve(s, c)
}

func (s *site) amend(mode contractviews.Mode) contractHandler {
	return func(c web.Context, contract contracts.Contract) error {
		page := contractviews.TermsPage{
			Contract: contract, Mode: mode, Licence: contract.Licence.Type != "",
		}
		return weighedPage[contracts.Amending]{
			formPage: formPage[contracts.Amending]{
				initial: contracts.Amending{Terms: contract.Terms()},
				rival:   s.lastChange(c, contract.Object()),
				more:    func(in *contracts.Amending, _ string) string { return moreScopes(&in.Terms) },
				show: func(f ui.Form, in contracts.Amending) (templ.Component, error) {
					return contractviews.Form(page, f, in.Terms), nil
				},
			},
			change: func(on access.Stage, in contracts.Amending) error {
				in.Correction = mode == contractviews.Correction
				return on.Contracts.Amend(c.Ctx(), c.User(), contract.ID, in)
			},
			after: func(contracts.Amending) error {
				return done(c, paths.Contract(contract.ID), "done.saved")
			},
		}.serve(s, c)
	}
}
