package staff

import (
	"errors"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

// publisherPage shows a publisher, and takes the form for a new contact.
func (s *site) publisherPage(c web.Context, p contracts.Publisher) error {
	return formPage[contracts.Contact]{
		show: func(f ui.Form, _ contracts.Contact) (templ.Component, error) {
			story, err := s.publisherStory(c, p)
			story.ContactForm = f
			return contractviews.Publisher(story), err
		},
		save: func(in contracts.Contact) error {
			err := s.Contracts.AddContact(c.Ctx(), c.User(), p.ID, in)
			return doneUnless(err, c, paths.Publisher(p.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) publisherStory(
	c web.Context, p contracts.Publisher,
) (story contractviews.PublisherStory, err error) {
	story.Publisher = p
	if story.Timeline, err = s.timeline(c, p.ID, 0); err != nil {
		return story, err
	}
	story.Agreements, err = s.Contracts.List(c.Ctx(), contracts.Filter{PublisherID: p.ID}, c.After())
	if err != nil {
		return story, err
	}
	story.Resources, err = s.Contracts.ResourcesOf(
		c.Ctx(), p.ID, c.Number(contractviews.ResourcesAfter),
	)
	if err != nil {
		return story, err
	}
	ids := postgres.Map(story.Resources.Items, func(r resources.Resource) int64 { return r.ID })
	if story.Holdings, err = s.Contracts.Holdings(c.Ctx(), ids...); err != nil {
		return story, err
	}
	story.History, err = s.historyOf(c, p.Object())
	return story, err
}

func (s *site) timeline(
	c web.Context, publisherID, contractID int64,
) (t contractviews.Timeline, err error) {
	t.PublisherID, t.ContractID = publisherID, contractID
	if t.Contacts, err = s.Contracts.Contacts(c.Ctx(), publisherID); err == nil {
		after := c.Number(contractviews.EventsAfter)
		t.Page, err = s.Contracts.Timeline(c.Ctx(), publisherID, contractID, after)
	}
	return t, err
}

// noteEvent has a page of its own only for a form that comes back.
func (s *site) noteEvent(c web.Context, p contracts.Publisher) error {
	return formPage[contracts.Noting]{
		show: func(f ui.Form, in contracts.Noting) (templ.Component, error) {
			t, err := s.timeline(c, p.ID, in.Contract)
			return contractviews.NoteEvent(p, t, f), err
		},
		save: func(in contracts.Noting) error {
			back := paths.Publisher(p.ID)
			if in.Contract != 0 {
				back = paths.Contract(in.Contract)
			}
			return doneUnless(s.Contracts.NoteEvent(c.Ctx(), c.User(), p.ID, in), c, back, "done.saved")
		},
	}.serve(c)
}

func (s *site) mergePublishers(c web.Context, p contracts.Publisher) error {
	other, err := s.Contracts.PublisherNamed(c.Ctx(), c.Query("with"))
	if errors.Is(err, fault.ErrNotFound) || other.ID == p.ID {
		f := ui.Form{Values: c.QueryParams()}
		if c.Query("with") != "" {
			f.Problems = fault.Field("with", "other_publisher")
		}
		return c.Show(contractviews.PickForMerge(p, f))
	}
	if err != nil {
		return err
	}
	return weighedPage[mergeForm]{
		formPage: formPage[mergeForm]{
			initial: mergeForm{Keep: p.ID},
			show: simply[mergeForm](func(f ui.Form) templ.Component {
				return contractviews.Merge(p, other, f)
			}),
		},
		change: func(on access.Stage, in mergeForm) error {
			gone, kept := in.order(p.ID, other.ID)
			return on.Contracts.MergePublishers(c.Ctx(), c.User(), gone, kept)
		},
		quiet: always[mergeForm],
		after: func(in mergeForm) error {
			_, kept := in.order(p.ID, other.ID)
			return done(c, paths.Publisher(kept), "done.publishers_merged")
		},
	}.serve(s, c)
}

func (s *site) setPublisher(c web.Context, r resources.Resource) error {
	holdings, err := s.Contracts.Holdings(c.Ctx(), r.ID)
	if err != nil {
		return err
	}
	initial := contracts.Ownership{Publisher: c.Query("publisher"), Version: r.Version}
	if len(holdings[r.ID]) > 0 && initial.Publisher == "" {
		initial.Publisher = holdings[r.ID][0].Publisher
	}
	return weighedPage[contracts.Ownership]{
		formPage: formPage[contracts.Ownership]{
			initial: initial,
			rival:   s.lastChange(c, r.Object()),
			show: simply[contracts.Ownership](func(f ui.Form) templ.Component {
				return contractviews.SetPublisher(r, f)
			}),
		},
		change: func(on access.Stage, in contracts.Ownership) error {
			return on.Contracts.SetPublisher(c.Ctx(), c.User(), r.ID, in)
		},
		quiet: always[contracts.Ownership],
		after: func(contracts.Ownership) error { return done(c, paths.Resource(r.ID), "done.saved") },
	}.serve(s, c)
}
