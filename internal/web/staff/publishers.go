package staff

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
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
	r.Get("/publishers/:id", accounts.View, s.publisherPage)
	r.Post("/publishers/:id", accounts.Contract, s.publisherPage)
	r.Form("/publishers/:id/edit", accounts.Contract, s.editPublisher)
	r.Post("/publishers/:id/contacts/:contact/remove", accounts.Contract, s.removeContact)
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
	if typed != "" && !slices.ContainsFunc(options, known) {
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

func (s *site) editPublisher(c web.Context) error {
	p, err := s.Contracts.Publisher(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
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

// publisherPage shows a publisher, and takes the form for a new contact.
func (s *site) publisherPage(c web.Context) error {
	return formPage[contracts.Contact]{
		show: func(f ui.Form, _ contracts.Contact) (templ.Component, error) {
			story, err := s.publisherStory(c)
			story.ContactForm = f
			return contractviews.Publisher(story), err
		},
		save: func(in contracts.Contact) error {
			if err := s.Contracts.AddContact(c.Ctx(), c.User(), c.ID("id"), in); err != nil {
				return err
			}
			return done(c, paths.Publisher(c.ID("id")), "done.saved")
		},
	}.serve(c)
}

func (s *site) publisherStory(c web.Context) (story contractviews.PublisherStory, err error) {
	ctx, id := c.Ctx(), c.ID("id")
	if story.Publisher, err = s.Contracts.Publisher(ctx, id); err != nil {
		return story, err
	}
	if story.Contacts, err = s.Contracts.Contacts(ctx, id); err != nil {
		return story, err
	}
	story.Agreements, err = s.Contracts.List(ctx, contracts.Filter{PublisherID: id}, c.After())
	if err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, story.Object())
	return story, err
}

func (s *site) removeContact(c web.Context) error {
	if err := s.Contracts.RemoveContact(c.Ctx(), c.User(), c.ID("id"), c.ID("contact")); err != nil {
		return err
	}
	return done(c, paths.Publisher(c.ID("id")), "done.removed")
}
