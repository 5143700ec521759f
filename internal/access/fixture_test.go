package access_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	longAgo = "2001-09-03 12:00:00"
	// today is where the clock starts.
	today = "2026-06-15 12:00:00"
)

type fixture struct {
	*apptest.Env
	t *testing.T
}

func setup(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	return fixture{apptest.New(t), t}
}

// moment reads a time on the library's clock.
func (f fixture) moment(text string) time.Time {
	f.t.Helper()
	at, err := time.ParseInLocation(time.DateTime, text, f.Zone())
	require.NoError(f.t, err)
	return at.UTC()
}

func (f fixture) waitUntil(text string) { f.Clock.Advance(f.Clock.Until(f.moment(text))) }

func (f fixture) capture(address, at string) access.Capture {
	return access.Capture{URL: weburl.MustParse(address), At: f.moment(at)}
}

func (f fixture) decide(address, at string) access.Decision {
	f.t.Helper()
	d, err := f.Access.Decide(f.t.Context(), f.capture(address, at))
	require.NoError(f.t, err)
	return d
}

// sign records a contract over a.cz, on the usual terms but for the changes.
func (f fixture) sign(changes ...func(*contracts.Terms)) contracts.Contract {
	f.t.Helper()
	terms := apptest.Terms("a.cz")
	for _, change := range changes {
		change(&terms)
	}
	return f.Contract(terms)
}

func keepOpen(t *contracts.Terms) { t.KeepOpen = true }

func startingOn(day string) func(*contracts.Terms) {
	return func(t *contracts.Terms) { t.StartsOn = day }
}

func endingOn(day string) func(*contracts.Terms) {
	return func(t *contracts.Terms) { t.EndsOn = day }
}

func embargo(months string) func(*contracts.Terms) {
	return func(t *contracts.Terms) { t.Embargo = months }
}

func over(address string) func(*contracts.Terms) {
	return func(t *contracts.Terms) { t.Scopes[0].URL = address }
}

func excluding(address string) func(*contracts.Terms) {
	return func(t *contracts.Terms) {
		t.Scopes = append(t.Scopes, contracts.TypedScope{URL: address, Excluded: true})
	}
}

func replacing(old contracts.Contract) func(*contracts.Terms) {
	return func(t *contracts.Terms) { t.Replaces = old.ID }
}

func blanket(t *contracts.Terms) { t.Blanket, t.Scopes = true, nil }

// hold confirms a new resource as the usual publisher's.
func (f fixture) hold(address string) {
	f.t.Helper()
	r := f.Accepted(address)
	in := contracts.Ownership{Publisher: "Publisher", NewPublisher: true, Version: r.Version}
	require.NoError(f.t, f.Contracts.SetPublisher(f.t.Context(), f.Admin, r.ID, in))
}

// justified fills in what every takedown needs.
func justified(in access.Order) access.Order {
	in.Reason, in.AskedBy, in.DecidedBy = "Personal data", "A court", "The director"
	return in
}

func because() access.Justification { return access.Justification{Reason: "An appeal"} }

func (f fixture) lift(id int64) {
	f.t.Helper()
	require.NoError(f.t, f.Access.Lift(f.t.Context(), f.Admin, id, because()))
}

// actions gives a takedown's history, newest first.
func (f fixture) actions(id int64) []string {
	entries := f.Entries(access.Takedown{ID: id}.Object())
	return postgres.Map(entries, func(e audit.Entry) string { return e.Action })
}
