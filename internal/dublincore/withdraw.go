package dublincore

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Rejected withdraws the record of a resource that the curators have turned down after all.
func (d *Desk) Rejected(ctx context.Context, tx pgx.Tx, by audit.Actor, of audit.Object) error {
	return postgres.Done(d.withdraw(ctx, tx, by, of))
}

func (d *Desk) withdraw(
	ctx context.Context, tx pgx.Tx, by audit.Actor, of audit.Object,
) (wasPublished bool, _ error) {
	old, err := d.in(tx).RecordOf(ctx, of)
	if err != nil || old.State != Published {
		return false, err
	}
	r := old
	r.State = Withdrawn
	return true, d.store(ctx, tx, by, "record.edit", change{old, r})
}
