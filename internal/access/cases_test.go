package access_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/weburl"
)

// answer is the reason that is given, at the time now, for a capture.
type answer struct {
	now, address, captured string
	reason                 access.Reason
}

const home = "http://a.cz/"

// accessCases give their answers in the order of time.
var accessCases = map[string]struct {
	arrange func(fixture)
	answers []answer
}{
	"a contract opens captures made before it was signed": {
		func(f fixture) { f.sign() },
		[]answer{
			{today, home, longAgo, access.UnderContract},
			{today, home, today, access.UnderContract},
			{today, "http://b.cz/", today, access.NoContract},
		},
	},
	"the first and the last day count, in winter time too": {
		func(f fixture) { f.sign(startingOn("2026-07-01"), endingOn("2026-12-31")) },
		[]answer{
			{"2026-06-30 23:59:59", home, longAgo, access.NotStarted},
			{"2026-07-01 00:00:00", home, longAgo, access.UnderContract},
			{"2026-12-31 23:59:59", home, longAgo, access.UnderContract},
			{"2027-01-01 00:00:00", home, longAgo, access.Expired},
		},
	},
	"what was captured before the end is kept open": {
		func(f fixture) { f.sign(endingOn("2026-05-31"), keepOpen, excluding("a.cz/x")) },
		[]answer{
			{today, home, longAgo, access.KeptOpen},
			{today, home, "2026-05-31 23:59:59", access.KeptOpen},
			{today, home, "2026-06-01 00:00:00", access.Expired},
			{today, home + "x", longAgo, access.Excluded},
		},
	},
	"nothing is kept open before the start": {
		func(f fixture) { f.sign(startingOn("2026-07-01"), endingOn("2026-12-31"), keepOpen) },
		[]answer{{today, home, longAgo, access.NotStarted}},
	},
	"an embargo ends to the second": {
		func(f fixture) { f.sign(embargo("6")) },
		[]answer{
			{today, home, "2025-12-15 12:00:00", access.UnderContract},
			{today, home, "2025-12-15 12:00:01", access.Embargoed},
		},
	},
	"an embargo runs to the end of a shorter month": {
		func(f fixture) { f.sign(embargo("6")) },
		[]answer{
			{"2027-02-28 23:59:59", home, "2026-08-31 08:00:00", access.Embargoed},
			{"2027-03-01 00:00:00", home, "2026-08-31 08:00:00", access.UnderContract},
		},
	},
	"an embargo outlasts a contract that keeps open": {
		func(f fixture) { f.sign(embargo("2"), endingOn("2026-05-31"), keepOpen) },
		[]answer{
			{today, home, "2026-05-01 10:00:00", access.Embargoed},
			{"2026-07-01 10:00:00", home, "2026-05-01 10:00:00", access.KeptOpen},
		},
	},
	"a successor takes over on its first day": {
		func(f fixture) { f.sign(replacing(f.sign()), over("a.cz/blog"), startingOn("2026-07-01")) },
		[]answer{
			{"2026-06-30 23:59:59", home, longAgo, access.UnderContract},
			{"2026-07-01 00:00:00", home, longAgo, access.Replaced},
			{"2026-07-01 00:00:00", home + "blog", longAgo, access.UnderContract},
		},
	},
	"an unsigned successor replaces nothing": {
		func(f fixture) {
			f.sign(replacing(f.sign()), over("b.cz"), func(t *contracts.Terms) { t.Sign = false })
		},
		[]answer{
			{today, home, longAgo, access.UnderContract},
			{today, "http://b.cz/", longAgo, access.NoContract},
		},
	},
	"a replaced contract may keep open": {
		func(f fixture) {
			f.sign(replacing(f.sign(keepOpen)), over("b.cz"), startingOn("2026-06-01"))
		},
		[]answer{
			{today, home, "2026-05-31 23:59:59", access.KeptOpen},
			{today, home, "2026-06-01 00:00:00", access.Replaced},
		},
	},
	"a termination closes at once": {
		func(f fixture) { f.End(f.sign()) },
		[]answer{{today, home, longAgo, access.Terminated}},
	},
	"a terminated contract may keep open": {
		func(f fixture) { f.End(f.sign(keepOpen)) },
		[]answer{
			{today, home, "2026-06-15 11:59:59", access.KeptOpen},
			{today, home, today, access.Terminated},
		},
	},
	"a termination may close what was to be kept open": {
		func(f fixture) {
			c := f.sign(keepOpen)
			in := contracts.Ending{Reason: "By letter.", CloseAll: true, Version: c.Version}
			require.NoError(f.t, f.Contracts.End(f.t.Context(), f.Admin, c.ID, in))
		},
		[]answer{{today, home, longAgo, access.Terminated}},
	},
	"a contract terminated before its start keeps nothing": {
		func(f fixture) { f.End(f.sign(startingOn("2026-07-01"), keepOpen)) },
		[]answer{{"2026-08-01 00:00:00", home, longAgo, access.Terminated}},
	},
	"a declined contract leaves no trace": {
		func(f fixture) { f.End(f.sign(keepOpen, func(t *contracts.Terms) { t.Sign = false })) },
		[]answer{{today, home, longAgo, access.NoContract}},
	},
	"a blanket contract covers what is confirmed as its publisher's": {
		func(f fixture) {
			f.hold("a.cz")
			f.sign(blanket, excluding("a.cz/x"))
			f.hold("later.cz")
			f.Accepted("other.cz")
		},
		[]answer{
			{today, home, longAgo, access.UnderContract},
			{today, home + "x", longAgo, access.Excluded},
			{today, "http://later.cz/a", longAgo, access.UnderContract},
			{today, "http://other.cz/", longAgo, access.NoContract},
		},
	},
	"a licence opens without a signature": {
		func(f fixture) {
			f.sign(func(t *contracts.Terms) {
				t.SignedOn = ""
				t.Licence = contracts.Licence{Type: "CC BY", Version: "4.0", URL: "a.cz/licence"}
			})
		},
		[]answer{{today, home, longAgo, access.UnderLicence}},
	},
	"an exclusion binds its own contract only": {
		func(f fixture) {
			f.sign(over("a.cz/x/older"))
			f.sign(excluding("a.cz/x"))
			f.sign(over("a.cz/x/newer"))
		},
		[]answer{
			{today, home + "x", longAgo, access.Excluded},
			{today, home + "x/older", longAgo, access.UnderContract},
			{today, home + "x/newer", longAgo, access.UnderContract},
		},
	},
	"a takedown beats a contract, and needs none": {
		func(f fixture) {
			f.TakeDown(access.Order{URL: "a.cz/x"})
			f.TakeDown(access.Order{URL: "b.cz", Scope: weburl.Domain})
			f.sign()
			f.sign(over("a.cz/x/press"))
		},
		[]answer{
			{today, home + "x", longAgo, access.TakenDown},
			{today, home + "x/press", today, access.TakenDown},
			{today, home + "x2", longAgo, access.UnderContract},
			{today, "http://sub.b.cz/", longAgo, access.TakenDown},
			{today, "http://notb.cz/", longAgo, access.NoContract},
		},
	},
	"a takedown or an exclusion closes accented letters in any case and form": {
		func(f fixture) {
			f.sign(excluding("a.cz/Soukromé"))
			f.TakeDown(access.Order{URL: "a.cz/Článek"})
		},
		[]answer{
			{today, home + "článek", longAgo, access.TakenDown},
			{today, home + "ČLÁNEK/1", longAgo, access.TakenDown},
			{today, home + "c\u030cla\u0301nek", longAgo, access.TakenDown},
			{today, home + "SOUKROMÉ", longAgo, access.Excluded},
			{today, home + "clanek", longAgo, access.UnderContract},
		},
	},
	"a takedown of an address with a query closes that page": {
		func(f fixture) {
			f.TakeDown(access.Order{URL: "a.cz/p?id=1&utm_source=mail"})
			f.TakeDown(access.Order{URL: "a.cz/q?utm_source=mail"})
		},
		[]answer{
			{today, home + "p?id=1", longAgo, access.TakenDown},
			{today, home + "p?fbclid=x&id=1", longAgo, access.TakenDown},
			{today, home + "p?id=2", longAgo, access.NoContract},
			{today, home + "q", longAgo, access.TakenDown},
			{today, home + "q?utm_source=mail", longAgo, access.TakenDown},
		},
	},
	"both days of a takedown's range count": {
		func(f fixture) {
			f.sign()
			f.TakeDown(access.Order{URL: "a.cz", From: "1. 3. 2024", Until: "2024-03-31"})
		},
		[]answer{
			{today, home, "2024-02-29 23:59:59", access.UnderContract},
			{today, home, "2024-03-01 00:00:00", access.TakenDown},
			{today, home, "2024-03-31 23:59:59", access.TakenDown},
			{today, home, "2024-04-01 00:00:00", access.UnderContract},
		},
	},
	"lifting one takedown leaves another": {
		func(f fixture) {
			f.sign()
			f.TakeDown(access.Order{URL: "a.cz", Until: "2010-01-01"})
			f.lift(f.TakeDown(access.Order{URL: "a.cz"}))
		},
		[]answer{
			{today, home, longAgo, access.TakenDown},
			{today, home, today, access.UnderContract},
		},
	},
}

func TestAccessCases(t *testing.T) {
	t.Parallel()
	for name, test := range accessCases {
		t.Run(name, func(t *testing.T) {
			f := setup(t)
			test.arrange(f)
			for _, want := range test.answers {
				f.waitUntil(want.now)
				d := f.decide(want.address, want.captured)
				assert.Equal(t, want.reason, d.Reason, want)
				assert.Equal(t, opens(want.reason), d.Admits(false), want)
				assert.Equal(t, want.reason != access.TakenDown, d.Admits(true), want)
			}
		})
	}
}

func opens(r access.Reason) bool {
	return r == access.UnderContract || r == access.UnderLicence || r == access.KeptOpen
}

func TestOfSeveralEmbargoesTheFirstToEndIsNamed(t *testing.T) {
	f := setup(t)
	f.sign(embargo("12"))
	shortest := f.sign(embargo("3"))
	f.End(f.sign())
	d := f.decide(home, today)
	assert.Equal(t, shortest.Number, d.Contract.Number)
	assert.Equal(t, f.moment("2026-09-15 12:00:00"), d.OpensAt.UTC())
}
