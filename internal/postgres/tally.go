package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Tally reads a count that triggers keep, by its keys. Of is what it counts within, or 0.
func Tally[Key ~string](
	ctx context.Context, on Handle, name string, of int64,
) (map[Key]int64, error) {
	rows, err := on.Query(ctx, `SELECT key, sum(n)::bigint FROM tallies
		WHERE name = $1 AND of_id = $2 GROUP BY key HAVING sum(n) <> 0`, name, of)
	if err != nil {
		return nil, err
	}
	counts, key, n := map[Key]int64{}, "", int64(0)
	_, err = pgx.ForEachRow(rows, []any{&key, &n}, func() error {
		counts[Key(key)] = n
		return nil
	})
	return counts, err
}

// Tallied is the Counter for one key of a tally, or with the empty key for them all.
func Tallied[Key ~string](name string, of int64, key Key) Counter {
	return func(ctx context.Context, on Handle) (total int64, _ error) {
		counts, err := Tally[Key](ctx, on, name, of)
		for k, n := range counts {
			if key == "" || k == key {
				total += n
			}
		}
		return total, err
	}
}

// FoldTallies leaves one row for each count that has changed. No sum changes by it.
func FoldTallies(ctx context.Context, on Handle) error {
	return Done(on.Exec(ctx, `
		WITH taken AS (
			DELETE FROM tallies WHERE (name, of_id, key) IN (
				SELECT name, of_id, key FROM tallies WHERE NOT folded
			) RETURNING *
		)
		INSERT INTO tallies (name, of_id, key, label, n, folded)
		SELECT name, of_id, key, label, sum(n), true FROM taken
		GROUP BY name, of_id, key, label HAVING sum(n) <> 0`))
}
