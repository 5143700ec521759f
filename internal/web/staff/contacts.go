package staff

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) editContact(c web.Context, p contracts.Publisher) error {
	contact, err := s.Contracts.Contact(c.Ctx(), p.ID, c.ID("contact"))
	if err != nil {
		return err
	}
	return formPage[contracts.Contact]{
		initial: contact,
		rival:   s.lastChange(c, p.Object()),
		show: simply[contracts.Contact](func(f ui.Form) templ.Component {
			return contractviews.Contact(p, contact, f)
		}),
		save: func(in contracts.Contact) error {
			err := s.Contracts.EditContact(c.Ctx(), c.User(), p.ID, contact.ID, in)
			return doneUnless(err, c, paths.Publisher(p.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) removeContact(c web.Context, p contracts.Publisher) error {
	err := s.Contracts.RemoveContact(c.Ctx(), c.User(), p.ID, c.ID("contact"))
	return doneUnless(err, c, paths.Publisher(p.ID), "done.removed")
}

// exportContact is a POST, since the history notes it.
func (s *site) exportContact(c web.Context, p contracts.Publisher) error {
	data, err := s.Contracts.ExportContact(c.Ctx(), c.User(), p.ID, c.ID("contact"))
	if err != nil {
		return err
	}
	c.Download("personal-data.json", "application/json")
	return c.JSONPretty(http.StatusOK, data, "  ")
}

func (s *site) eraseContact(c web.Context, p contracts.Publisher) error {
	err := s.Contracts.EraseContact(c.Ctx(), c.User(), p.ID, c.ID("contact"))
	return doneUnless(err, c, paths.Publisher(p.ID), "done.erased")
}
