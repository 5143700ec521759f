package staff

import (
	"io"
	"net/http"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

// contractHandler answers a request about the contract in its path.
type contractHandler func(web.Context, contracts.Contract) error

func (s *site) ofContract(h contractHandler) web.Handler {
	return withID(s.Contracts.Contract, h)
}

func (s *site) contractRoutes(r *web.Router) {
	r.Get("/contracts", accounts.View, s.listContracts)
	r.Get("/contracts/export", accounts.View, s.exportContracts)
	r.Get("/contracts/funnel", accounts.View, s.funnel)
	r.Form("/contracts/new", accounts.Contract, s.addContract)
	r.Get("/contracts/:id", accounts.View, s.ofContract(s.contractPage))
	r.Post("/contracts/:id", accounts.Contract, s.ofContract(s.contractPage))
	r.Form("/contracts/:id/edit", accounts.Contract, s.ofContract(s.editContract))
	r.Form(
		"/contracts/:id/addendum", accounts.Contract, s.ofContract(s.amend(contractviews.Addendum)),
	)
	r.Form(
		"/contracts/:id/correction", accounts.Contract, s.ofContract(s.amend(contractviews.Correction)),
	)
	r.Get("/contracts/:id/pdf", accounts.View, s.ofContract(s.contractPDF))
	r.Form("/contracts/:id/files", accounts.Contract, s.ofContract(s.attachScan))
	r.Get("/contracts/:id/files/:file", accounts.View, s.scan)
	r.Post("/contracts/:id/files/:file/remove", accounts.Contract, s.detachScan)
}

func contractFilter(c web.Context) contracts.Filter {
	return contracts.Filter{
		Query: c.Query("q"), Status: contracts.Status(c.Query("status")),
		Queue: contracts.Queue(c.Query("queue")),
	}
}

func (s *site) contractQueues(
	c web.Context, which ...contracts.Queue,
) ([]contractviews.Queue, error) {
	return postgres.TryMap(which, func(q contracts.Queue) (contractviews.Queue, error) {
		page, err := s.Contracts.List(c.Ctx(), contracts.Filter{Queue: q}, 0)
		return contractviews.Queue{Queue: q, Page: page}, err
	})
}

func (s *site) listContracts(c web.Context) error {
	page, err := s.Contracts.List(c.Ctx(), contractFilter(c), c.After())
	if err != nil {
		return err
	}
	waiting, err := s.Contracts.Waiting(c.Ctx(), 0)
	if err != nil {
		return err
	}
	queues, err := s.contractQueues(c, contracts.Queues()...)
	if err != nil {
		return err
	}
	notice, err := s.disagreementNotice(c)
	if err != nil {
		return err
	}
	return c.Show(contractviews.List(page, waiting.Total, queues, notice))
}

func (s *site) exportContracts(c web.Context) error {
	return s.sendTable(c, "contracts", func(w io.Writer, o sheet.WriteOptions) error {
		return s.Contracts.Export(c.Ctx(), w, contractFilter(c), o)
	})
}

func (s *site) funnel(c web.Context) error {
	years, err := s.Contracts.Funnel(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(contractviews.Funnel(years))
}

// contractPage shows a contract, and takes the form that ends it.
func (s *site) contractPage(c web.Context, contract contracts.Contract) error {
	return weighedPage[contracts.Ending]{
		formPage: formPage[contracts.Ending]{
			show: func(f ui.Form, _ contracts.Ending) (templ.Component, error) {
				story, err := s.contractStory(c, contract)
				if c.Request().Method == http.MethodPost {
					story.EndForm = f
				}
				return contractviews.Show(story), err
			},
		},
		change: func(on access.Stage, in contracts.Ending) error {
			return on.Contracts.End(c.Ctx(), c.User(), contract.ID, in)
		},
		quiet: func(contracts.Ending) bool { return contract.Status.Open() },
		after: func(contracts.Ending) error {
			return done(c, paths.Contract(contract.ID), "done.saved")
		},
	}.serve(s, c)
}

func (s *site) contractStory(
	c web.Context, contract contracts.Contract,
) (contractviews.Story, error) {
	ctx, id, story := c.Ctx(), contract.ID, contractviews.Story{Contract: contract}
	err := postgres.InTurn(
		into(&story.Covered, func() (resourcePage, error) {
			return s.Contracts.Covered(ctx, contract, c.After())
		}),
		into(&story.Relatives, func() ([]contracts.Contract, error) {
			return s.Contracts.Relatives(ctx, contract)
		}),
		into(&story.Request, func() (*contracts.Request, error) {
			return s.Contracts.Request(ctx, id)
		}),
		into(&story.Consent, func() (contracts.Consent, error) { return s.Contracts.Consent(ctx, id) }),
		into(&story.Amendments, func() ([]contracts.Amendment, error) {
			return s.Contracts.Amendments(ctx, id)
		}),
		into(&story.Scans, func() ([]uploads.File, error) { return s.Contracts.Scans(ctx, id) }),
		into(&story.Timeline, func() (contractviews.Timeline, error) {
			return s.timeline(c, contract.PublisherID, id)
		}),
		into(&story.History, func() (desk.History, error) { return s.historyOf(c, contract.Object()) }),
	)
	return story, err
}
