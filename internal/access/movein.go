package access

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// MoveIn takes down the scopes that another system blocked, but for those that
// are taken down already. Its caller checks the permission.
func (d *Desk) MoveIn(
	ctx context.Context, tx pgx.Tx, by audit.Actor, like Takedown, scopes []weburl.Scope,
) (err error) {
	defer fault.Wrap(&err, "move in takedowns")
	keys := postgres.Map(scopes, func(s weburl.Scope) string { return s.Folded().Key() })
	known, err := takedownsByKey(ctx, tx, keys)
	if err != nil {
		return err
	}
	var fresh []*Takedown
	for i, key := range keys {
		t := like
		if t.Scope = scopes[i]; !slices.ContainsFunc(known[key], t.repeats) {
			fresh, known[key] = append(fresh, &t), append(known[key], &t)
		}
	}
	return d.insert(ctx, tx, by, "takedown.import", fresh...)
}
