package seeder

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
)

// statusOf is empty where it cannot be told. Like Seeder it heeds neither the
// first day nor "active".
func statusOf(o object, today time.Time) contracts.Status {
	state, end := o.line("state"), o.day("valid_to")
	switch {
	case end == nil && o.raw("valid_to") != "":
		return ""
	case state == "VALID" && (end == nil || !end.Before(today)):
		return contracts.InForce
	case state == "VALID" || state == "EXPIRED":
		return contracts.Expired
	// Seeder has one word for both. Only a signed contract was given a number.
	case state == "DECLINED" && o.ref("contract_number") != 0:
		return contracts.Terminated
	case state == "DECLINED":
		return contracts.Declined
	case state == "NEGOTIATION" || state == "":
		return contracts.Negotiation
	}
	return ""
}

func numberOf(o object) string {
	if o.ref("contract_number") == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", o.ref("contract_number"), o.ref("year"))
}

func (m *move) moveContracts(ctx context.Context) error {
	return m.batches(ctx, contractModel, func(batch []object) error {
		batch = slices.DeleteFunc(batch, func(o object) bool { return m.again(o) || m.unreadable(o) })
		publishers, err := m.publishersOf(ctx, batch)
		if err != nil {
			return err
		}
		taken, err := m.contracts.TakenNumbers(ctx, postgres.Map(batch, numberOf))
		if err != nil {
			return err
		}
		list, err := postgres.TryMap(batch, func(o object) (*contracts.Contract, error) {
			c := m.contract(o, slices.Contains(taken, numberOf(o)))
			if c.Number != "" {
				taken = append(taken, c.Number)
			}
			return c, m.complete(ctx, o, c, publishers[o.ref("publisher")])
		})
		if err != nil {
			return err
		}
		err = m.contracts.Add(ctx, list)
		for i, o := range batch {
			m.came(o, list[i].ID)
		}
		return err
	})
}

func (m *move) unreadable(o object) bool {
	switch {
	case statusOf(o, m.desk.c.Clock.Today()) != "":
		return false
	case o.day("valid_to") == nil && o.raw("valid_to") != "":
		m.leave(o, badDate, "valid_to", o.raw("valid_to"))
	default:
		m.leave(o, unknownWord, "state", o.raw("state"))
	}
	return true
}

func (m *move) contract(o object, taken bool) *contracts.Contract {
	c := &contracts.Contract{Status: statusOf(o, m.desk.c.Clock.Today()), Number: numberOf(o)}
	c.Scopes, c.Exclusions = m.survey.terms(o.refs("sources"), c.Status == contracts.InForce)
	m.date(o, c)
	if taken {
		m.warn(o, numberTaken, c.Number)
		c.Number = ""
	}
	named := o.line("creative_commons_type")
	if c.Licence = licenceOf(named); c.Licence.Type != "" {
		// Seeder does not keep the page that states the licence.
		if c.Licence.URL, named = c.Licence.Deed(), ""; len(c.Scopes) > 0 {
			c.Licence.URL = c.Scopes[0].URL.String()
		}
	} else if named != "" {
		m.warn(o, badLicence, named)
	}
	c.Note = joined("\n", o.text("description"),
		m.labelled("number", unless(c.Number, numberOf(o))), m.labelled("licence", named))
	if c.Status == contracts.Negotiation && o.flag("in_communication") {
		c.Note = joined("\n", c.Note, m.say("in_communication"))
	}
	return c
}

func (m *move) date(o object, c *contracts.Contract) {
	clock := m.desk.c.Clock
	c.StartsOn, c.EndsOn = o.day("valid_from"), o.day("valid_to")
	switch c.Status {
	case contracts.Expired:
		if c.EndsOn == nil || !c.EndsOn.Before(clock.Today()) {
			c.EndsOn = m.lastChange(o)
		}
	case contracts.Terminated, contracts.Declined:
		c.ClosedOn, c.Reason = m.lastChange(o), m.say("contract_ended")
	}
	if c.Status.Signed() {
		begun := earlier(new(clock.DayOf(m.when(o, "created"))), new(clock.Today()))
		c.StartsOn = cmp.Or(c.StartsOn, begun)
	}
	if c.StartsOn != nil {
		c.StartsOn = earlier(c.StartsOn, c.EndsOn)
	}
}

// complete gives a contract its publisher, if need be a stand-in, and names its parent.
func (m *move) complete(
	ctx context.Context, o object, c *contracts.Contract, p contracts.Publisher,
) error {
	if p.ID == 0 {
		name := m.say("publisher", fmt.Sprint(o.ref("publisher")))
		byName, _, err := m.contracts.Publishers(ctx, name)
		if p = byName[name]; err != nil {
			return err
		}
		m.warn(o, noPublisher, name)
	}
	c.PublisherID, c.Publisher = p.ID, p.Name
	if pk := o.ref("parent_contract"); pk != 0 {
		parents, err := m.objects(ctx, contractModel, pk)
		if err != nil {
			return err
		}
		for _, parent := range parents {
			c.Note = joined("\n", c.Note, m.labelled("parent", numberOf(parent)))
		}
	}
	c.Note = m.fit(o, "description", c.Note, maxNote)
	return nil
}
