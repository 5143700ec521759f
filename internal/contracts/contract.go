package contracts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Status is where a contract stands on a given day.
type Status string

// The statuses. What is stored for the last four is that it was signed.
const (
	Draft       Status = "draft"
	Negotiation Status = "negotiation"
	Declined    Status = "declined"
	Terminated  Status = "terminated"
	NotStarted  Status = "not-started"
	InForce     Status = "in-force"
	Expired     Status = "expired"
	Replaced    Status = "replaced"

	signed Status = "signed"
)

// Statuses lists the statuses in the order of a contract's life.
func Statuses() []Status {
	return []Status{Draft, Negotiation, NotStarted, InForce, Expired, Replaced, Terminated, Declined}
}

// Open reports whether the contract still waits for a signature, and so can be edited.
func (s Status) Open() bool { return s == Draft || s == Negotiation }

// Signed reports whether the contract was ever agreed.
func (s Status) Signed() bool { return !s.Open() && s != Declined }

// Contract is a publisher's agreement, or an open licence, by which captures
// are shown to the public.
type Contract struct {
	ID          int64
	PublisherID int64
	Publisher   string
	// Status is that of the day on which the contract was loaded.
	Status Status
	// Number is given at signing, such as "12/2026". A licence has none, and
	// an imported contract has what its file gave.
	Number                     string
	SignedOn, StartsOn, EndsOn *time.Time
	Scopes, Exclusions         []weburl.Scope
	// Blanket also covers all that is confirmed as the publisher's.
	Blanket bool
	// EmbargoMonths pass between a capture and its opening.
	EmbargoMonths int
	// KeepOpen keeps open, after the end, what was captured before it.
	KeepOpen bool
	// OpensProfiled opens also what was captured with a profile, such as behind a login.
	OpensProfiled bool
	Licence       Licence
	Note          string
	// ReplacesID names the contract that ends where this one starts, or is 0.
	ReplacesID int64
	ReplacedOn *time.Time
	// ClosedOn and Reason are when and why it was declined or terminated.
	ClosedOn *time.Time
	Reason   string
	Version  int64

	state     Status
	closedAt  *time.Time
	createdOn time.Time
	imported  bool
	// heldKeys is nil, or the holdings that a blanket contract had at its end.
	heldKeys []string
}

// statusOn has a twin in SQL, contract_status.
func (c Contract) statusOn(day time.Time) Status {
	switch {
	case c.state != signed:
		return c.state
	case c.ReplacedOn != nil && !c.ReplacedOn.After(day):
		return Replaced
	case c.StartsOn.After(day):
		return NotStarted
	case c.EndsOn != nil && c.EndsOn.Before(day):
		return Expired
	}
	return InForce
}

// KeptBefore gives, for a contract that has ended, the moment before which
// captures stay open. Where none do, ok is false.
func (c Contract) KeptBefore(clock calendar.Clock) (end time.Time, ok bool) {
	ends := []*time.Time{
		clock.EndOf(c.EndsOn), clock.StartOf(c.ReplacedOn), clock.StartOf(c.ClosedOn),
	}
	if c.closedAt != nil {
		ends[2] = c.closedAt
	}
	ends = slices.DeleteFunc(ends, func(t *time.Time) bool { return t == nil })
	if !c.KeepOpen || !c.Status.Signed() || len(ends) == 0 {
		return end, false
	}
	end = *slices.MinFunc(ends, func(a, b *time.Time) int { return a.Compare(*b) })
	return end, end.After(*clock.StartOf(c.StartsOn))
}

// Excludes reports whether any alias of u lies in an exclusion.
func (c Contract) Excludes(u weburl.URL) bool {
	if len(c.Exclusions) == 0 {
		return false
	}
	folded := postgres.Map(c.Exclusions, weburl.Scope.Folded)
	return slices.ContainsFunc(u.Aliases(), func(alias weburl.URL) bool {
		return anyCovers(folded, alias)
	})
}

func anyCovers(scopes []weburl.Scope, u weburl.URL) bool {
	keys := u.ScopeKeys()
	return slices.ContainsFunc(scopes, func(s weburl.Scope) bool {
		return slices.Contains(keys, s.Key())
	})
}

// Label is what tells the contract from others: its number, its licence, or else its publisher.
func (c Contract) Label() string { return cmp.Or(c.Number, c.Licence.String(), c.Publisher) }

// Object names the contract in the history.
func (c Contract) Object() audit.Object { return audit.Object{Kind: audit.Contract, ID: c.ID} }

func (c Contract) fields() audit.Fields {
	return audit.Fields{
		{"publisher", c.Publisher},
		{"contract_state", string(c.state)},
		{"number", c.Number},
		{"licence", c.Licence.String()},
		{"licence_url", c.Licence.URL},
		{"signed_on", calendar.Format(c.SignedOn)},
		{"starts_on", calendar.Format(c.StartsOn)},
		{"ends_on", calendar.Format(c.EndsOn)},
		{"blanket", audit.Flag(c.Blanket)},
		{"covers", scopeLines(c.Scopes)},
		{"excludes", scopeLines(c.Exclusions)},
		{"embargo", c.embargoText()},
		{"keep_open", audit.Flag(c.KeepOpen)},
		{"opens_profiled", audit.Flag(c.OpensProfiled)},
		{"note", c.Note},
		{"reason", c.Reason},
	}
}

func (c Contract) embargoText() string {
	if c.EmbargoMonths == 0 {
		return ""
	}
	return strconv.Itoa(c.EmbargoMonths)
}

func scopeLines(scopes []weburl.Scope) string {
	return strings.Join(postgres.Map(scopes, weburl.Scope.String), "\n")
}
