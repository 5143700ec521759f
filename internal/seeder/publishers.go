package seeder

import (
	"cmp"
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
)

func (m *move) movePublishers(ctx context.Context) error {
	return m.batches(ctx, publisherModel, func(batch []object) error {
		batch = slices.DeleteFunc(batch, func(o object) bool {
			if m.again(o) {
				return true
			}
			// A contract needs its publisher, deleted or not.
			if !o.active() && !m.survey.signatories[o.pk] {
				m.leave(o, deleted)
				return true
			}
			return false
		})
		names := postgres.Map(batch, func(o object) string {
			return cmp.Or(m.fit(o, "name", o.line("name"), 300), m.say("publisher", o.key()))
		})
		byName, added, err := m.contracts.Publishers(ctx, names...)
		for i, o := range batch {
			if id := byName[names[i]].ID; added[id] {
				m.came(o, id)
				added[id] = false
			} else {
				m.known(o, id)
			}
		}
		return err
	})
}

// publishersOf finds the publishers that the objects name, by Seeder's keys.
func (m *move) publishersOf(
	ctx context.Context, list []object,
) (map[int64]contracts.Publisher, error) {
	id := func(o object) int64 { return m.ledger.id(publisherModel, o.ref("publisher")) }
	found, err := m.contracts.PublishersByID(ctx, postgres.Map(list, id))
	byID := postgres.Index(found, func(p contracts.Publisher) int64 { return p.ID })
	byKey := map[int64]contracts.Publisher{}
	for _, o := range list {
		byKey[o.ref("publisher")] = byID[id(o)]
	}
	return byKey, err
}

func (m *move) moveContacts(ctx context.Context) error {
	return m.batches(ctx, contactModel, func(batch []object) error {
		batch = slices.DeleteFunc(batch, m.again)
		publishers, err := m.publishersOf(ctx, batch)
		for i := 0; i < len(batch) && err == nil; i++ {
			err = m.moveContact(ctx, batch[i], publishers[batch[i].ref("publisher")])
		}
		return err
	})
}

func (m *move) moveContact(ctx context.Context, o object, p contracts.Publisher) error {
	name := cmp.Or(o.line("name"), o.line("email"), o.line("position"), o.line("phone"))
	switch {
	case p.ID == 0:
		m.leave(o, dangling, "publisher", o.raw("publisher"))
		return nil
	case name+o.line("address") == "":
		m.leave(o, empty)
		return nil
	}
	in := contracts.Contact{
		Name: m.fit(o, "name", cmp.Or(name, m.say("address")), 200), Email: m.email(o, "email"),
		Phone: clip(o.line("phone"), 50), Removed: !o.active(),
	}
	id, err := m.contracts.AddContact(ctx, p, in)
	if err != nil {
		return err
	}
	m.came(o, id)
	// A note that names its contact is emptied when they are erased.
	note := joined("\n", m.labelled("position", o.line("position")),
		m.labelled("address", o.text("address")),
		m.labelled("email", unless(in.Email, o.line("email"))),
		m.labelled("phone", unless(in.Phone, o.line("phone"))))
	if note == "" {
		return nil
	}
	noting := contracts.Noting{Text: m.fit(o, "address", note, maxNote), Contact: id}
	return m.contracts.Note(ctx, p.ID, noting, m.by.Actor().Name, m.when(o, "created"))
}
