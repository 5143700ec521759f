package seeder

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/postgres"
)

func (m *move) query(ctx context.Context, where string, args ...any) ([]object, error) {
	rows, _ := m.tx.Query(ctx, "SELECT row, model, pk, fields FROM dumped WHERE "+where, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (o object, _ error) {
		var fields []byte
		if err := row.Scan(&o.row, &o.model, &o.pk, &fields); err != nil {
			return o, err
		}
		return o, json.Unmarshal(fields, &o.fields)
	})
}

const batchSize = 500

// batches visits a model's objects in the order of the file.
func (m *move) batches(ctx context.Context, model string, visit func([]object) error) error {
	for after := 0; ; {
		batch, err := m.query(ctx, "model = $1 AND row > $2 ORDER BY row LIMIT $3",
			model, after, batchSize)
		if err != nil || len(batch) == 0 {
			return err
		}
		after = batch[len(batch)-1].row
		if err := visit(batch); err != nil {
			return err
		}
	}
}

func (m *move) each(ctx context.Context, model string, visit func(object) error) error {
	return m.batches(ctx, model, func(batch []object) error {
		for _, o := range batch {
			if err := visit(o); err != nil {
				return err
			}
		}
		return nil
	})
}

// objects finds those with the keys, in that order.
func (m *move) objects(ctx context.Context, model string, pks ...int64) ([]object, error) {
	return m.query(ctx, "model = $1 AND pk = ANY($2) ORDER BY array_position($2, pk)", model, pks)
}

// owned gives the seeds or rounds of sources, or the votes of rounds, under their owner's key.
func (m *move) owned(
	ctx context.Context, model, field string, owners []object,
) (map[int64][]object, error) {
	pks := postgres.Map(owners, func(o object) int64 { return o.pk })
	list, err := m.query(ctx, "model = $1 AND owner <> 0 AND owner = ANY($2) ORDER BY pk", model, pks)
	byOwner := map[int64][]object{}
	for _, o := range list {
		byOwner[o.ref(field)] = append(byOwner[o.ref(field)], o)
	}
	return byOwner, err
}

// words visits an object's list of addresses, a part at a time.
func (m *move) words(ctx context.Context, o object, visit func([]string) error) error {
	const query = `SELECT coalesce(max(place), 0), array_agg(word ORDER BY place) FROM (
		SELECT * FROM dumped_words WHERE row = $1 AND place > $2 ORDER BY place LIMIT 2000) part`
	for after := int64(0); ; {
		var words []string
		if err := m.tx.QueryRow(ctx, query, o.row, after).Scan(&after, &words); len(words) == 0 {
			return err
		}
		if err := visit(words); err != nil {
			return err
		}
	}
}
