package contracts

import (
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Status is where a contract stands on a given day.
type Status string

// The statuses. What is stored for the last three is that it was signed.
const (
	Draft      Status = "draft"
	Declined   Status = "declined"
	Terminated Status = "terminated"
	NotStarted Status = "not-started"
	InForce    Status = "in-force"
	Expired    Status = "expired"

	signed Status = "signed"
)

// Statuses lists the statuses in the order of a contract's life.
func Statuses() []Status {
	return []Status{Draft, NotStarted, InForce, Expired, Terminated, Declined}
}

// Contract is a publisher's agreement that captures be shown to the public.
type Contract struct {
	ID          int64
	PublisherID int64
	Publisher   string
	// Status is that of the day on which the contract was loaded.
	Status Status
	// Number is given at signing, such as "12/2026".
	Number                     string
	SignedOn, StartsOn, EndsOn *time.Time
	Scopes, Exclusions         []weburl.Scope
	Note                       string
	// ClosedOn and Reason are when and why it was declined or terminated.
	ClosedOn *time.Time
	Reason   string
	Version  int64

	state Status
}

func (c Contract) statusOn(day time.Time) Status {
	switch {
	case c.state != signed:
		return c.state
	case c.StartsOn.After(day):
		return NotStarted
	case c.EndsOn != nil && c.EndsOn.Before(day):
		return Expired
	}
	return InForce
}

// Covers reports whether u is in one of the scopes, and none of its aliases in
// an exclusion.
func (c Contract) Covers(u weburl.URL) bool {
	excluded := func(alias weburl.URL) bool { return anyCovers(c.Exclusions, alias) }
	return anyCovers(c.Scopes, u) && !slices.ContainsFunc(u.Aliases(), excluded)
}

func anyCovers(scopes []weburl.Scope, u weburl.URL) bool {
	keys := u.ScopeKeys()
	return slices.ContainsFunc(scopes, func(s weburl.Scope) bool {
		return slices.Contains(keys, s.Key())
	})
}

// Object names the contract in the history.
func (c Contract) Object() audit.Object { return audit.Object{Kind: audit.Contract, ID: c.ID} }

func (c Contract) fields() audit.Fields {
	return audit.Fields{
		{"publisher", c.Publisher},
		{"contract_state", string(c.state)},
		{"number", c.Number},
		{"signed_on", calendar.Format(c.SignedOn)},
		{"starts_on", calendar.Format(c.StartsOn)},
		{"ends_on", calendar.Format(c.EndsOn)},
		{"covers", scopeLines(c.Scopes)},
		{"excludes", scopeLines(c.Exclusions)},
		{"note", c.Note},
		{"reason", c.Reason},
	}
}

func scopeLines(scopes []weburl.Scope) string {
	return strings.Join(postgres.Map(scopes, weburl.Scope.String), "\n")
}
