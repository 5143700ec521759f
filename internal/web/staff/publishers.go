package staff

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) publisherRoutes(r *web.Router) {
	r.Get("/publishers", accounts.View, s.listPublishers)
	r.Get("/publishers/options", accounts.View, s.publisherOptions)
	r.Form("/publishers/new", accounts.Contract, s.addPublisher)
	r.Get("/publishers/:id", accounts.View, s.ofPublisher(s.publisherPage))
	r.Post("/publishers/:id", accounts.Contract, s.ofPublisher(s.publisherPage))
	r.Form("/publishers/:id/edit", accounts.Contract, s.ofPublisher(s.editPublisher))
	r.Form("/publishers/:id/merge", accounts.Contract, s.ofPublisher(s.mergePublishers))
	r.Form("/publishers/:id/timeline", accounts.Contract, s.ofPublisher(s.noteEvent))
	r.Form("/resources/:id/publisher", accounts.Contract, s.ofResource(s.setPublisher))
	const contact = "/publishers/:id/contacts/:contact"
	r.Form(contact, accounts.Contract, s.ofPublisher(s.editContact))
	r.Post(contact+"/remove", accounts.Contract, s.ofPublisher(s.removeContact))
	r.Post(contact+"/export", accounts.Contract, s.ofPublisher(s.exportContact))
	r.Post(contact+"/erase", accounts.Contract, s.ofPublisher(s.eraseContact))
}

func (s *site) ofPublisher(h func(web.Context, contracts.Publisher) error) web.Handler {
	return s.Following(audit.Publisher, func(c web.Context) error {
		p, err := s.Contracts.Publisher(c.Ctx(), c.ID("id"))
		if err != nil {
			return err
		}
		return h(c, p)
	})
}

func (s *site) listPublishers(c web.Context) error {
	page, err := s.Contracts.Publishers(c.Ctx(), c.Query("q"), c.After())
	if err != nil {
		return err
	}
	return c.Show(contractviews.Publishers(page))
}

func (s *site) publisherOptions(c web.Context) error {
	page, err := s.Contracts.Publishers(c.Ctx(), c.Query("q"), 0)
	if err != nil {
		return err
	}
	options := postgres.Map(page.Items, func(p contracts.Publisher) ui.Option {
		return ui.Option{Value: p.Name, Label: p.Name, Hint: p.Address}
	})
	typed := c.Query("q")
	known := func(o ui.Option) bool { return strings.EqualFold(o.Value, typed) }
	if typed != "" && c.Query("known") == "" && !slices.ContainsFunc(options, known) {
		label := texts.T(c.Ctx(), "publisher.add_named", typed)
		options = append(options, ui.Option{Value: typed, Label: label, Ticks: "new_publisher"})
	}
	return c.Show(ui.PickerOptions(options))
}

func (s *site) addPublisher(c web.Context) error {
	return formPage[contracts.PublisherDetails]{
		show: func(f ui.Form, _ contracts.PublisherDetails) (templ.Component, error) {
			return contractviews.PublisherForm(contracts.Publisher{}, f), nil
		},
		save: func(in contracts.PublisherDetails) error {
			p, err := s.Contracts.AddPublisher(c.Ctx(), c.User(), in)
			if err != nil {
				return err
			}
			return done(c, paths.Publisher(p.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) editPublisher(c web.Context, p contracts.Publisher) error {
	return formPage[contracts.PublisherDetails]{
		initial: p.PublisherDetails,
		rival:   s.lastChange(c, p.Object()),
		show: func(f ui.Form, _ contracts.PublisherDetails) (templ.Component, error) {
			return contractviews.PublisherForm(p, f), nil
		},
		save: func(in contracts.PublisherDetails) error {
			if err := s.Contracts.EditPublisher(c.Ctx(), c.User(), p.ID, in); err != nil {
				return err
			}
			return done(c, paths.Publisher(p.ID), "done.saved")
		},
	}.serve(c)
}
