package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/web"
)

// Contact is someone to write to.
type Contact struct {
	ID      int64  `json:"id" readOnly:"true"`
	Name    string `json:"contact_name"`
	Email   string `json:"email"`
	Phone   string `json:"phone"`
	Removed bool   `json:"removed" readOnly:"true"`
}

func contactOf(c contracts.Contact) Contact {
	return Contact{c.ID, c.Name, c.Email, c.Phone, c.Removed}
}

func (in Contact) details(version int64) contracts.Contact {
	return contracts.Contact{Name: in.Name, Email: in.Email, Phone: in.Phone, Version: version}
}

// Event is a letter, a reply, a call or a note.
type Event struct {
	ID          int64               `json:"id" readOnly:"true"`
	Kind        contracts.EventKind `json:"event" required:"true" doc:"reply, call, note or bounce can be noted."`
	Text        string              `json:"text"`
	Contract    int64               `json:"contract,omitempty"`
	Contact     int64               `json:"contact,omitempty" writeOnly:"true"`
	ContactName string              `json:"contact_name" readOnly:"true"`
	Letter      int64               `json:"letter,omitempty" readOnly:"true"`
	Stamp
}

func (a *api) contactOperations() {
	k, d := a.publisher(), a.Contracts
	growing(k, k.at("GET contacts", accounts.View, "List its contacts"),
		k.at("POST contacts", accounts.Contract, "Add a contact"), d.Contacts, contactOf,
		func(ctx context.Context, by accounts.User, p contracts.Publisher, in Contact) error {
			return d.AddContact(ctx, by, p.ID, in.details(0))
		})
	add(a, k.at("GET contacts/{part}", accounts.View, "Read a contact"), a.readContact)
	add(a, k.at("PATCH contacts/{part}", accounts.Contract, "Change a contact"), a.editContact)
	a.dropping(k.at("DELETE contacts/{part}", accounts.Contract, "Remove a contact"), d.RemoveContact)
	a.dropping(k.at("POST contacts/{part}/erase", accounts.Contract,
		"Erase a contact's personal data, from the history too"), d.EraseContact)
	send(a, k.at("POST contacts/{part}/export", accounts.Contract,
		"Export a contact's personal data"), "application/json", a.exportContact)
	ask(a, k.at("GET timeline", accounts.View, "List its letters, replies, calls and notes"),
		a.timeline)
	act(k, k.at("POST timeline", accounts.Contract, "Note a reply, a call or a remark"), func(
		ctx context.Context, by accounts.User, p contracts.Publisher, in Event,
	) error {
		return d.NoteEvent(ctx, by, p.ID, contracts.Noting{
			Kind: in.Kind, Text: in.Text, Contact: in.Contact, Contract: in.Contract,
		})
	})
}

func (a *api) readContact(
	ctx context.Context, _ accounts.User, in *Part,
) (*tagged[Contact], error) {
	c, err := a.Contracts.Contact(ctx, in.ID, in.Part)
	return &tagged[Contact]{etag(c.Version), contactOf(c)}, err
}

type contactPatch struct {
	Part
	Patch[Contact]
}

func (a *api) editContact(
	ctx context.Context, by accounts.User, in *contactPatch,
) (*tagged[Contact], error) {
	old, err := a.Contracts.Contact(ctx, in.ID, in.Part.Part)
	if err != nil {
		return nil, err
	}
	c, err := in.over(contactOf(old), old.Version)
	if err == nil {
		err = a.Contracts.EditContact(ctx, by, in.ID, old.ID, c.details(old.Version))
	}
	if err != nil {
		return nil, err
	}
	return a.readContact(ctx, by, &in.Part)
}

func (a *api) exportContact(c web.Context, in *Part) error {
	data, err := a.Contracts.ExportContact(c.Ctx(), c.User(), in.ID, in.Part)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, data)
}

func (a *api) timeline(ctx context.Context, _ accounts.User, in *PagedIn) (Page[Event], error) {
	page, err := a.Contracts.Timeline(ctx, in.ID, 0, in.after())
	return pageOf(page, func(e contracts.Event) Event {
		return Event{
			ID: e.ID, Kind: e.Kind, Text: e.Text, Contract: e.ContractID, ContactName: e.Contact,
			Letter: e.Letter.ID, Stamp: stampOf(e.By, e.At),
		}
	}), cmp.Or(err, a.publisher().exists(ctx, in.ID))
}
