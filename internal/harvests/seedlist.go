package harvests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

const seedBatch = 5000

// SeedList is a file of seeds, in the form that resources are imported from.
// A bad row refuses the whole list, since a seed left out is a capture lost.
type SeedList struct {
	File io.Reader
	// Scope is that of the rows which name none.
	Scope weburl.ScopeKind
}

// BadSeed is the row for which a list is refused.
type BadSeed struct {
	Row      int
	Problems fault.Invalid
}

func (e *BadSeed) Error() string {
	return fmt.Sprintf("row %d of the seeds: %v", e.Row, e.Problems)
}

func (e *BadSeed) Unwrap() error { return e.Problems }

// ReplaceList gives a harvest a new list of seeds.
func (d *Desk) ReplaceList(
	ctx context.Context, by accounts.User, id int64, file io.Reader,
) (err error) {
	defer fault.Wrap(&err, "replace the seeds of harvest %d", id)
	return d.change(ctx, by, id, func(tx pgx.Tx, h Harvest) error {
		q, list := db.New(tx), SeedList{File: file, Scope: h.Scope}
		return postgres.InTurn(
			func() error { return q.DeleteListedSeeds(ctx, id) },
			func() error { return list.store(ctx, q, id, h.Kind) },
			func() error { return audit.Write(ctx, tx, d.entry(by.Actor(), "harvest.list", h, nil)) },
		)
	})
}

func (l *SeedList) store(ctx context.Context, q *db.Queries, harvestID int64, kind Kind) error {
	if kind == Domain {
		l.Scope = cmp.Or(l.Scope, weburl.Domain)
	}
	rows, err := sheet.Open(l.File, resources.SeedColumns())
	if err != nil {
		return err
	}
	defer rows.Close()
	for first := true; ; first = false {
		batch, err := l.readBatch(rows, harvestID)
		if err != nil {
			return err
		}
		if first && len(batch) == 0 {
			return fault.Field("file", "no_seeds_in_file")
		}
		if _, err := q.CopyListedSeeds(ctx, batch); err != nil {
			return err
		}
		if len(batch) < seedBatch {
			return postgres.Done(q.CountListedSeeds(ctx, harvestID))
		}
	}
}

func (l *SeedList) readBatch(
	rows *sheet.Reader, harvestID int64,
) (batch []db.CopyListedSeedsParams, _ error) {
	for len(batch) < seedBatch {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		kind, problems := resources.Code[weburl.ScopeKind](row.Get("scope")), fault.Invalid{}
		seed, ok := problems.Scope("url", row.Get("url"), cmp.Or(kind, l.Scope))
		if kind == "" && problems["url"].Code == "public_suffix" {
			// A registrar's list has these too, such as a host of blogs.
			seed, ok = problems.Scope("", row.Get("url"), weburl.Host)
		}
		if !ok {
			return nil, &BadSeed{row.Number, problems}
		}
		batch = append(batch, db.CopyListedSeedsParams{
			HarvestID: harvestID, Position: int32(row.Number),
			URL: seed.URL, Scope: seed.Kind, Key: seed.URL.Key(), Site: seed.URL.Site(),
		})
	}
	return batch, nil
}
