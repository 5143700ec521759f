package dublincore

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
)

// Merge joins a resource's record to another's. A draft never joins a published
// record, where readers would see it: its statements are returned instead.
func (d *Desk) Merge(
	ctx context.Context, tx pgx.Tx, by audit.Actor, gone, kept resources.Resource,
) (left audit.Fields, err error) {
	defer fault.Wrap(&err, "merge records")
	other, err := recordIn(ctx, tx, gone.ID)
	if err != nil || other.ID == 0 {
		return nil, err
	}
	old, err := recordIn(ctx, tx, kept.ID)
	if err != nil {
		return nil, err
	}
	if kept.Selection != resources.Accepted && old.State != Published {
		other.State = Draft // Only an accepted resource's record may become published.
	}
	r := old
	switch old.State {
	case other.State:
		r.Statements = joined(old.Statements, other.Statements)
	case Published:
		left = other.statementFields()
	default:
		r.State, r.Statements, left = other.State, other.Statements, old.statementFields()
	}
	if err := db.New(tx).DeleteRecord(ctx, gone.ID); err != nil {
		return nil, err
	}
	r.ChangedAt = d.clock.Now()
	return left, store(ctx, tx, by, kept, old, r)
}

func joined(own, more []Statement) []Statement {
	all := slices.Clone(own)
	for _, s := range more {
		if !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}
