package seeder

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/weburl"
)

// The ledger's entries for the scopes that a dump had closed, and for
// the records that an import has published.
const (
	closedEntry    = "closed"
	publishedEntry = "published "
)

// closeSince closes what an earlier import opened and Seeder has closed since.
// It acts on each such change once, so an officer's later word stands.
func (m *move) closeSince(ctx context.Context) error {
	if m.report.tally(sourceModel).Read == 0 {
		return nil // A dump of other models says nothing of sources.
	}
	_, err := m.ledger.keepOnly(ctx, m.q, closedEntry, func(key string) bool {
		return !m.survey.allowed[key]
	})
	if err != nil {
		return err
	}
	var fresh []weburl.Scope
	for _, key := range slices.Sorted(maps.Keys(m.survey.closed)) {
		if m.ledger.add(closedEntry, key, 0) && len(m.ledger.of(contractModel)) > 0 {
			fresh = append(fresh, m.survey.closed[key])
		}
	}
	if err := m.exclude(ctx, fresh); err != nil {
		return err
	}
	return m.withdraw(ctx, sourceModel, audit.Resource, func(pk int64) bool {
		s, mentioned := m.survey.sources[pk]
		return !mentioned || s.public()
	})
}

func (m *move) exclude(ctx context.Context, closed []weburl.Scope) error {
	imported := map[int64]int64{}
	for key, id := range m.ledger.of(contractModel) {
		imported[id], _ = strconv.ParseInt(key, 10, 64)
	}
	for _, scope := range closed {
		covering, err := m.desk.c.Contracts.In(m.tx).Covering(ctx, scope.URL.ScopeKeys())
		if err != nil {
			return err
		}
		for _, c := range slices.Concat(slices.Collect(maps.Values(covering))...) {
			if imported[c.ID] == 0 || c.Status != contracts.InForce && c.Status != contracts.NotStarted {
				continue
			}
			added, err := m.contracts.Exclude(ctx, c.ID, []weburl.Scope{scope})
			if err == nil && added {
				err = m.warnOf(ctx, contractModel, imported[c.ID], closedSince, scope.String())
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// withdraw takes back the records that an import published, of what is no longer public.
func (m *move) withdraw(
	ctx context.Context, model string, kind audit.Kind, public func(pk int64) bool,
) error {
	pkOf := func(key string) int64 { return number([]byte(key)) }
	gone, err := m.ledger.keepOnly(ctx, m.q, publishedEntry+model, func(key string) bool {
		return public(pkOf(key))
	})
	for _, key := range slices.Sorted(maps.Keys(gone)) {
		of, withdrawn := audit.Object{Kind: kind, ID: m.ledger.id(model, pkOf(key))}, false
		if err == nil {
			withdrawn, err = m.records.Withdraw(ctx, of)
		}
		if err == nil && withdrawn {
			err = m.warnOf(ctx, model, pkOf(key), closedSince)
		}
	}
	return err
}

// warnOf is warn for an object that the dump may no longer have.
func (m *move) warnOf(
	ctx context.Context, model string, pk int64, cause Cause, detail ...string,
) error {
	found, err := m.objects(ctx, model, pk)
	m.warn(append(found, object{model: model, pk: pk})[0], cause, detail...)
	return err
}
