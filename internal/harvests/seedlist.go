package harvests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/sheet"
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

func (l *SeedList) store(ctx context.Context, q *db.Queries, harvestID int64) error {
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
			return fault.Field("seeds", "no_seeds_in_file")
		}
		if _, err := q.CopyListedSeeds(ctx, batch); err != nil || len(batch) < seedBatch {
			return err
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
		if !ok {
			return nil, fmt.Errorf("row %d of the seeds: %w", row.Number, problems)
		}
		batch = append(batch, db.CopyListedSeedsParams{
			HarvestID: harvestID, Position: int32(row.Number),
			URL: seed.URL, Scope: seed.Kind, Key: seed.URL.Key(), Site: seed.URL.Site(),
		})
	}
	return batch, nil
}
