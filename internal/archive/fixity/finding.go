package fixity

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Kind is what a check has found.
type Kind string

// The kinds.
const (
	Changed    Kind = "changed"
	Missing    Kind = "missing"
	Unreadable Kind = "unreadable"
	// Unknown is a file in a store that the database does not know.
	Unknown Kind = "unknown"
	// Orphans are a file's revisits that have no original.
	Orphans Kind = "orphans"
)

// Place is the copy of a file that a finding is about.
type Place string

// The places.
const (
	InStore  Place = "store"
	InSecond Place = "second"
	InPlace  Place = "in-place"
)

// Finding is something wrong with one copy of one file.
type Finding struct {
	CheckID  int64     `json:"-"`
	At       time.Time `json:"found_at"`
	Kind     Kind      `json:"kind"`
	Place    Place     `json:"place"`
	Name     string    `json:"file"`
	FileID   int64     `json:"-"`
	Repaired bool      `json:"repaired"`
	// Count is that of the Orphans.
	Count int64 `json:"count,omitempty"`
	// Detail is the first of the Orphans, or an error of reading or repairing.
	Detail string `json:"detail,omitempty"`
}

// Findings lists those of a check or of a file, the oldest first. An ID of 0 is any.
func (d *Desk) Findings(
	ctx context.Context, checkID, fileID, after int64,
) (page postgres.Page[Finding], err error) {
	defer fault.Wrap(&err, "list findings")
	rows, err := db.New(d.Pool).ListFindings(ctx, db.ListFindingsParams{
		CheckID: checkID, FileID: fileID, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.loadFindings)
}

func (d *Desk) loadFindings(ctx context.Context, ids []int64) ([]Finding, error) {
	rows, err := db.New(d.Pool).FindingsByID(ctx, ids)
	return postgres.Map(rows, func(f db.FixityFinding) Finding {
		return Finding{
			CheckID: f.CheckID, At: f.FoundAt, Kind: Kind(f.Kind), Place: Place(f.Place), Name: f.Name,
			FileID: postgres.Value(f.FileID), Repaired: f.Repaired, Count: f.Count, Detail: f.Detail,
		}
	}), err
}

// note logs findings, and raises the alarm at a check's first: a pass can take weeks.
func (d *Desk) note(ctx context.Context, tx pgx.Tx, c *Check, findings ...Finding) error {
	isFirst := len(findings) > 0 && c.Repaired+c.Faults == 0
	for _, f := range findings {
		err := db.New(tx).AddFinding(ctx, db.AddFindingParams{
			CheckID: c.ID, FoundAt: d.Clock.Now(), Kind: string(f.Kind), Place: string(f.Place),
			Name: archive.Printable(f.Name), FileID: postgres.Nullable(f.FileID), Repaired: f.Repaired,
			Count: f.Count, Detail: archive.Printable(f.Detail),
		})
		if err != nil {
			return err
		}
		if f.Repaired {
			c.Repaired++
		} else {
			c.Faults++
		}
	}
	if isFirst {
		return d.Alarm(ctx, tx, *c)
	}
	return nil
}
