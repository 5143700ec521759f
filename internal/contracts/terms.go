package contracts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Terms are what an officer fills in.
type Terms struct {
	Publisher string `form:"publisher" validate:"required,line,max=300"`
	// NewPublisher confirms that an unknown name is no typing error.
	NewPublisher bool         `form:"new_publisher"`
	Scopes       []TypedScope `form:"scopes" validate:"max=200"`
	StartsOn     string       `form:"starts_on"`
	EndsOn       string       `form:"ends_on"`
	Note         string       `form:"note" validate:"text,max=10000"`
	// Sign records the contract as signed. Without it, it stays a draft.
	Sign     bool   `form:"sign"`
	SignedOn string `form:"signed_on"`
	Version  int64  `form:"version"`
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
		Publisher: c.Publisher, Note: c.Note, Version: c.Version,
		SignedOn: calendar.Format(c.SignedOn),
		StartsOn: calendar.Format(c.StartsOn), EndsOn: calendar.Format(c.EndsOn),
	}
	for i, s := range slices.Concat(c.Scopes, c.Exclusions) {
		t.Scopes = append(t.Scopes, TypedScope{s.URL.String(), s.Kind, i >= len(c.Scopes)})
	}
	return t
}

// apply gives c with these terms, and what is wrong with them.
func (in Terms) apply(c Contract, today time.Time) (Contract, fault.Invalid) {
	problems := fault.Check(in)
	c.Note = in.Note
	in.applyScopes(&c, problems)
	c.SignedOn = problems.Date("signed_on", in.SignedOn)
	c.StartsOn = problems.Date("starts_on", in.StartsOn)
	c.EndsOn = problems.Date("ends_on", in.EndsOn)
	if in.Sign {
		c.state, c.StartsOn = signed, cmp.Or(c.StartsOn, c.SignedOn)
		if c.SignedOn == nil {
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

func (in Terms) applyScopes(c *Contract, problems fault.Invalid) {
	c.Scopes, c.Exclusions = nil, nil
	exclusions := map[string]weburl.Scope{}
	for i, typed := range in.Scopes {
		if typed.URL == "" {
			continue
		}
		field := fmt.Sprintf("scopes[%d].url", i)
		s, ok := problems.Scope(field, typed.URL, typed.Kind)
		if !ok {
			continue
		}
		// Taken as typed, this would open far more than the address suggests.
		if s.URL.RequestURI() != "/" && (s.Kind == weburl.Host || s.Kind == weburl.Domain) {
			problems.Add(field, "scope_wider_than_address")
		}
		if s.Kind == weburl.Prefix && hasQuery(s.URL) {
			problems.Add(field, "prefix_with_query")
		}
		c.addScope(s, typed.Excluded)
		if typed.Excluded {
			exclusions[field] = s
		}
	}
	if len(c.Scopes) == 0 {
		problems.Add("scopes[0].url", "no_scope")
	}
	// A mistyped exclusion would leave open what was meant to be closed.
	for field, exclusion := range exclusions {
		if !anyCovers(c.Scopes, exclusion.URL) {
			problems.Add(field, "exclusion_outside")
		}
	}
}

// The index key reads an escaped question mark as the start of a query too.
func hasQuery(u weburl.URL) bool { return strings.Contains(u.Key(), "?") }
