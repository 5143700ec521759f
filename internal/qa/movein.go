package qa

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/resources"
)

// MoveIn stores a problem that another system kept, with the time at which it
// was opened. Its caller checks the permission.
func (d *Desk) MoveIn(ctx context.Context, tx pgx.Tx, by audit.Actor, p Problem) (err error) {
	defer fault.Wrap(&err, "move in a problem of resource %d", p.ResourceID)
	p.ID, err = db.New(tx).InsertProblem(ctx, db.InsertProblemParams{
		ResourceID: p.ResourceID, Kind: string(p.Kind), Note: p.Note, State: string(p.State),
		OwnerID: postgres.Nullable(p.OwnerID), OpenedAt: p.OpenedAt,
	})
	if err != nil {
		return err
	}
	return audit.Write(ctx, tx, audit.Entry{
		At: d.c.Clock.Now(), By: by, Action: "problem.import", Subject: p.Object(), Name: p.Title,
		Parent: resources.Resource{ID: p.ResourceID}.Object(), Changes: audit.Diff(nil, p.fields()),
	})
}
