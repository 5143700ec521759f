package access_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
)

// change is made twice: in a rehearsal, and for good.
type change func(access.Stage) error

func (f fixture) adding(terms contracts.Terms) change {
	return func(on access.Stage) error {
		_, err := on.Contracts.Add(f.t.Context(), f.Admin, terms)
		return err
	}
}

func (f fixture) ordering(in access.Order) change {
	return func(on access.Stage) error {
		_, err := on.Access.TakeDown(f.t.Context(), f.Admin, justified(in))
		return err
	}
}

// share is one resource with so many captures.
func share(captures int) access.Share { return access.Share{Resources: 1, Captures: captures} }

var impactCases = map[string]struct {
	prepare func(fixture) change
	want    access.Impact
}{
	"a new contract": {
		func(f fixture) change { return f.adding(apptest.Terms("a.cz")) },
		access.Impact{Opens: share(3)},
	},
	"a contract over what is open already": {
		func(f fixture) change {
			f.sign()
			return f.adding(apptest.Terms("a.cz"))
		},
		access.Impact{},
	},
	"a successor with another scope": {
		func(f fixture) change {
			terms := apptest.Terms("b.cz")
			terms.Replaces = f.sign().ID
			return f.adding(terms)
		},
		access.Impact{Opens: share(1), Closes: share(3)},
	},
	"an addendum with an embargo": {
		func(f fixture) change {
			c := f.sign()
			in := contracts.Amending{Terms: c.Terms(), AddendumOn: "2026-06-01", Reason: "By letter."}
			in.Embargo = "12"
			return func(on access.Stage) error {
				return on.Contracts.Amend(f.t.Context(), f.Admin, c.ID, in)
			}
		},
		access.Impact{Closes: share(1)},
	},
	"the end of a blanket contract": {
		func(f fixture) change {
			f.hold("c.cz")
			c := f.sign(blanket)
			in := contracts.Ending{Reason: "By letter.", Version: c.Version}
			return func(on access.Stage) error {
				return on.Contracts.End(f.t.Context(), f.Admin, c.ID, in)
			}
		},
		access.Impact{Closes: share(1)},
	},
	"a takedown of a path on every port": {
		func(f fixture) change { return f.ordering(access.Order{URL: "a.cz/x"}) },
		access.Impact{Closes: share(2)},
	},
	"a takedown of some years": {
		func(f fixture) change { return f.ordering(access.Order{URL: "b.cz", Until: "2010-01-01"}) },
		access.Impact{Closes: share(1)},
	},
	"a lifted takedown": {
		func(f fixture) change {
			id := f.TakeDown(access.Order{URL: "a.cz"})
			return func(on access.Stage) error {
				return on.Access.Lift(f.t.Context(), f.Admin, id, because())
			}
		},
		access.Impact{Opens: share(4)},
	},
}

func TestAChangeDoesWhatWasWeighedAndNothingBeforeItIsSaved(t *testing.T) {
	t.Parallel()
	for name, test := range impactCases {
		t.Run(name, func(t *testing.T) {
			f := setup(t)
			captures := f.smallArchive()
			change := test.prepare(f)
			before, stored := f.openness(captures), f.storedRows()

			impact, err := f.Access.Weigh(t.Context(), change)
			require.NoError(t, err)
			assert.Equal(t, test.want, impact)
			assert.Equal(t, stored, f.storedRows())

			require.NoError(t, change(access.Stage{Contracts: f.Contracts, Access: f.Access}))
			steps := map[bool]int{}
			for i, after := range f.openness(captures) {
				if after != before[i] {
					steps[after > before[i]]++
				}
			}
			assert.Equal(t, impact.Opens.Captures, steps[true])
			assert.Equal(t, impact.Closes.Captures, steps[false])
		})
	}
}

func (f fixture) smallArchive() []access.Capture {
	f.Accepted("a.cz")
	f.Accepted("b.cz")
	captures := []access.Capture{
		f.capture(home, longAgo), f.capture(home, "2026-06-01 08:00:00"),
		f.capture("https://www.a.cz/x/1", longAgo), f.capture("http://a.cz:8080/x", longAgo),
		f.capture("http://b.cz/", longAgo), f.capture("http://c.cz/", longAgo),
	}
	f.Captured(captures...)
	return captures
}

func (f fixture) openness(captures []access.Capture) (ranks []int) {
	rank := map[access.Level]int{access.ReadingRoom: 1, access.Public: 2}
	for _, c := range captures {
		d, err := f.Access.Decide(f.t.Context(), c)
		require.NoError(f.t, err)
		ranks = append(ranks, rank[d.Level])
	}
	return ranks
}

func (f fixture) storedRows() map[string]string {
	rows := map[string]string{}
	for _, table := range []string{
		"contracts", "contract_scopes", "contract_numbers", "amendments", "publishers", "holdings",
		"takedowns", "history",
	} {
		var text string
		query := "SELECT coalesce(string_agg(t::text, '' ORDER BY t::text), '') FROM " + table + " t"
		require.NoError(f.t, f.Config.Pool.QueryRow(f.t.Context(), query).Scan(&text))
		rows[table] = text
	}
	return rows
}

func TestWeighingABadChangeGivesItsProblems(t *testing.T) {
	f := setup(t)
	_, err := f.Access.Weigh(t.Context(), f.ordering(access.Order{}))
	assert.Equal(t, map[string]string{"url": "required"}, apptest.Problems(t, err))
}
