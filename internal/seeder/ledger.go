package seeder

import (
	"context"
	"strconv"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/seeder/db"
)

// ledger knows what all imports have done, by model and key. Nothing in it is
// done again, so a repeat undoes no work of the staff.
type ledger struct {
	ids   map[string]map[string]int64
	fresh []db.CopyLedgerParams
}

func (l *ledger) load(ctx context.Context, q *db.Queries) error {
	rows, err := q.Ledger(ctx)
	l.ids = map[string]map[string]int64{}
	for _, row := range rows {
		l.of(row.Model)[row.Key] = row.ID
	}
	return err
}

func (l *ledger) of(model string) map[string]int64 {
	if l.ids[model] == nil {
		l.ids[model] = map[string]int64{}
	}
	return l.ids[model]
}

func (l *ledger) find(model, key string) (id int64, has bool) {
	id, has = l.ids[model][key]
	return id, has
}

// id is what an object has become, or 0.
func (l *ledger) id(model string, pk int64) int64 {
	return l.ids[model][strconv.FormatInt(pk, 10)]
}

// add reports whether the entry is new.
func (l *ledger) add(model, key string, id int64) bool {
	if _, has := l.find(model, key); has {
		return false
	}
	l.of(model)[key] = id
	l.fresh = append(l.fresh, db.CopyLedgerParams{Model: model, Key: key, ID: id})
	return true
}

// keepOnly forgets a model's other entries, and gives them.
func (l *ledger) keepOnly(
	ctx context.Context, q *db.Queries, model string, keep func(key string) bool,
) (map[string]int64, error) {
	gone, params := map[string]int64{}, db.ForgetInLedgerParams{Model: model}
	for key, id := range l.ids[model] {
		if !keep(key) {
			gone[key], params.Keys = id, append(params.Keys, key)
			delete(l.ids[model], key)
		}
	}
	if err := l.save(ctx, q); err != nil {
		return nil, err
	}
	return gone, q.ForgetInLedger(ctx, params)
}

func (l *ledger) save(ctx context.Context, q *db.Queries) error {
	fresh := l.fresh
	l.fresh = nil
	return postgres.Done(q.CopyLedger(ctx, fresh))
}
