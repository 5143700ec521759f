package dublincore

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/format/oai"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Repository is the published records as OAI-PMH offers them.
func (d *Desk) Repository(s library.Settings) oai.Repository {
	x, lang := d.exporter(s), s.Agency().Lang
	return oai.Repository{
		Name: cmp.Or(s.Text("name", lang), d.say(lang, "portal.name")), BaseURL: s.PortalURL + "/oai",
		AdminEmail: cmp.Or(s.Email, "postmaster@"+s.OAINamespace()), Namespace: s.OAINamespace(),
		Agency: s.Agency(), Now: d.clock.Now(),
		Settle: d.readyForHarvest, Earliest: d.earliest, Count: d.countItems,
		Item: x.item, List: x.list, Sets: x.sets,
	}
}

// readyForHarvest also waits for the changes under way. One that was stamped
// before this harvest and committed after it would be missed by the next, too.
func (d *Desk) readyForHarvest(ctx context.Context) error {
	err := postgres.Briefly(ctx, d.pool, func(tx pgx.Tx) error { return db.New(tx).AwaitStamps(ctx) })
	if err != nil {
		return err
	}
	return d.Restamp(ctx)
}

func (d *Desk) earliest(ctx context.Context) (time.Time, error) {
	times, err := db.New(d.pool).EarliestPublication(ctx)
	return append(times, time.Time{})[0], err
}

func before(q oai.Query) time.Time {
	return cmp.Or(q.Before, time.Date(10000, time.January, 1, 0, 0, 0, 0, time.UTC))
}

func (d *Desk) countItems(ctx context.Context, q oai.Query) (int64, error) {
	queries := db.New(postgres.Replan(d.pool))
	if q.From.IsZero() && q.Before.IsZero() && q.Set == "" {
		return queries.CountAllPublications(ctx)
	}
	return queries.CountPublications(ctx, db.CountPublicationsParams{
		Since: q.From, Before: before(q), Set: q.Set,
	})
}

func (x exporter) list(ctx context.Context, q oai.Query) ([]oai.Item, error) {
	rows, err := db.New(postgres.Replan(x.desk.pool)).ListPublications(ctx, db.ListPublicationsParams{
		Since: q.From, Before: before(q), Set: q.Set, After: q.After, MaxRows: int32(q.Limit),
	})
	if err != nil {
		return nil, err
	}
	return x.items(ctx, rows)
}

func (x exporter) item(ctx context.Context, id string) (_ oai.Item, found bool, _ error) {
	rows, err := db.New(x.desk.pool).PublicationsByName(ctx, []string{id})
	if len(rows) == 0 {
		return oai.Item{}, false, err
	}
	item, err := postgres.One(x.items(ctx, rows))
	return item, true, err
}

// items asks anew whether each is visible, so a takedown holds in the middle of a harvest.
func (x exporter) items(ctx context.Context, rows []db.Publication) ([]oai.Item, error) {
	entries, err := x.desk.entriesNamed(ctx, postgres.Map(rows, func(row db.Publication) string {
		return row.Name
	}))
	if err != nil {
		return nil, err
	}
	items := make([]oai.Item, len(entries))
	for i, e := range entries {
		row := rows[i]
		if row.Visible != e.Visible() {
			// Unstamped, a takedown that is soon lifted would leave the harvester with the deletion.
			err = errors.Join(err, x.desk.stampApart(ctx, entries[i:i+1]))
		}
		items[i] = oai.Item{
			Position: row.ID, ID: row.Name, Stamp: row.StampedAt, Sets: row.Sets, Deleted: !e.Visible(),
		}
		if e.Visible() {
			items[i].Record = x.record(e)
			items[i].Record.Changed = row.StampedAt
		}
	}
	return items, err
}
