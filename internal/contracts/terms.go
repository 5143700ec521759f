package contracts

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	maxEmbargoMonths = 1200
	maxScopes        = 1000
)

// Terms are what an officer fills in.
type Terms struct {
	Publisher string `form:"publisher" validate:"required,line,max=300"`
	// NewPublisher confirms that an unknown name is no typing error.
	NewPublisher bool         `form:"new_publisher"`
	Scopes       []TypedScope `form:"scopes" validate:"max=1000"`
	Blanket      bool         `form:"blanket"`
	StartsOn     string       `form:"starts_on"`
	EndsOn       string       `form:"ends_on"`
	// Embargo is a number of months, or empty.
	Embargo       string `form:"embargo"`
	KeepOpen      bool   `form:"keep_open"`
	OpensProfiled bool   `form:"opens_profiled"`
	Licence
	Note string `form:"note" validate:"text,max=10000"`
	// Sign puts the contract in force. Without it, it stays unsigned.
	Sign     bool   `form:"sign"`
	SignedOn string `form:"signed_on"`
	// Resource becomes the publisher's, if it has none. Replaces is the contract
	// that this one follows. Only a new contract takes these two.
	Resource int64 `form:"resource"`
	Replaces int64 `form:"replaces"`
	Version  int64 `form:"version"`
}

// TypedScope is a row of the form. One without an address is passed over.
type TypedScope struct {
	URL      string           `form:"url"`
	Kind     weburl.ScopeKind `form:"kind"`
	Excluded bool             `form:"excluded"`
}

// Terms gives the contract's terms for editing.
func (c Contract) Terms() Terms {
	t := Terms{
		Publisher: c.Publisher, Blanket: c.Blanket, Embargo: c.embargoText(), KeepOpen: c.KeepOpen,
		OpensProfiled: c.OpensProfiled,
		Licence:       c.Licence, Note: c.Note, Version: c.Version,
		SignedOn: calendar.Format(c.SignedOn),
		StartsOn: calendar.Format(c.StartsOn), EndsOn: calendar.Format(c.EndsOn),
	}
	for i, s := range slices.Concat(c.Scopes, c.Exclusions) {
		t.Scopes = append(t.Scopes, TypedScope{s.URL.String(), s.Kind, i >= len(c.Scopes)})
	}
	return t
}

// Successor gives the terms of a contract that would replace this one.
func (c Contract) Successor() Terms {
	t := c.Terms()
	t.Replaces, t.SignedOn, t.StartsOn, t.EndsOn, t.Note, t.Version = c.ID, "", "", "", "", 0
	if c.Status == InForce && c.EndsOn != nil {
		t.StartsOn = calendar.Format(new(c.EndsOn.AddDate(0, 0, 1)))
	}
	return t
}

// apply gives c with these terms, and what is wrong with them. Held are the
// publisher's scopes, which a blanket contract covers.
func (in Terms) apply(c Contract, held []weburl.Scope, today time.Time) (Contract, fault.Invalid) {
	problems := fault.Check(in)
	c.Note, c.Blanket, c.KeepOpen = in.Note, in.Blanket, in.KeepOpen
	c.OpensProfiled = in.OpensProfiled
	c.Licence = in.read(problems)
	c.EmbargoMonths = problems.Count("embargo", in.Embargo, maxEmbargoMonths)
	in.applyScopes(&c, held, problems)
	c.SignedOn = problems.Date("signed_on", in.SignedOn)
	c.StartsOn = problems.Date("starts_on", in.StartsOn)
	c.EndsOn = problems.Date("ends_on", in.EndsOn)
	if c.Licence.Type != "" {
		c.SignedOn = nil
	}
	if in.Sign {
		c.StartsOn = cmp.Or(c.StartsOn, c.SignedOn, &today)
		if c.SignedOn == nil && c.Licence.Type == "" && !c.imported {
			problems.Add("signed_on", "required")
		}
	}
	if c.SignedOn != nil && c.SignedOn.After(today) {
		problems.Add("signed_on", "date_in_future")
	}
	if c.StartsOn != nil && c.EndsOn != nil && c.EndsOn.Before(*c.StartsOn) {
		problems.Add("ends_on", "end_before_start")
	}
	return c, problems
}

func (in Terms) applyScopes(c *Contract, held []weburl.Scope, problems fault.Invalid) {
	c.Scopes, c.Exclusions = nil, nil
	exclusions := map[string]weburl.Scope{}
	for i, typed := range in.Scopes {
		if typed.URL == "" {
			continue
		}
		field := fmt.Sprintf("scopes[%d].url", i)
		s, ok := typed.read(problems, field)
		if ok && typed.Excluded {
			exclusions[field] = s
		}
		if ok {
			c.addScope(s, typed.Excluded)
		}
	}
	if len(c.Scopes) == 0 && !c.Blanket {
		problems.Add("scopes[0].url", "no_scope")
	}
	// A mistyped exclusion would leave open what was meant to be closed.
	for field, exclusion := range exclusions {
		if !overlaps(exclusion, c.Scopes) && (!c.Blanket || !overlaps(exclusion, held)) {
			problems.Add(field, "exclusion_outside")
		}
	}
}

func overlaps(s weburl.Scope, others []weburl.Scope) bool {
	return anyCovers(others, s.URL) || slices.ContainsFunc(others, s.Contains)
}

// read refuses a scope that, taken as typed, would reach far beyond what its address suggests.
func (in TypedScope) read(problems fault.Invalid, field string) (weburl.Scope, bool) {
	s, ok := problems.Scope(field, in.URL, in.Kind)
	if ok && s.URL.RequestURI() != "/" && (s.Kind == weburl.Host || s.Kind == weburl.Domain) {
		problems.Add(field, "scope_wider_than_address")
	}
	if ok && s.Kind == weburl.Prefix && s.URL.HasQuery() {
		problems.Add(field, "prefix_with_query")
	}
	return s, ok
}
