package audit

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Rewrite passes every value in the objects' histories through change. It is
// the one exception to a history's being final: the law on personal data.
func Rewrite(
	ctx context.Context, tx pgx.Tx, kind Kind, ids []int64, change func(field, value string) string,
) (err error) {
	defer fault.Wrap(&err, "rewrite history")
	q := db.New(tx)
	entries, err := entriesOf(
		q.EntriesOfObjects(ctx, db.EntriesOfObjectsParams{Kind: string(kind), Ids: ids}),
	)
	if err != nil {
		return err
	}
	for _, e := range entries {
		changes := Rewritten(e.Changes, change)
		if slices.Equal(changes, e.Changes) {
			continue
		}
		encoded, err := json.Marshal(changes)
		if err != nil {
			return err
		}
		if err := q.UpdateChanges(ctx, db.UpdateChangesParams{ID: e.ID, Changes: encoded}); err != nil {
			return err
		}
	}
	return nil
}

// Rewritten gives the changes with each value passed through change.
func Rewritten(changes []Change, change func(field, value string) string) []Change {
	return postgres.Map(changes, func(c Change) Change {
		return Change{Field: c.Field, From: change(c.Field, c.From), To: change(c.Field, c.To)}
	})
}

// Erased stands where a personal value stood.
const Erased = "[…]"
