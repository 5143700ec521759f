package exports

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/exports/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// FileFilter selects whole archive files, and a page of them.
type FileFilter struct {
	// Name may hold the wildcards * and ?.
	Name, Type                 string
	HarvestIDs                 []int64
	RunID                      int64
	StoredFrom, StoredBefore   *time.Time
	StartedFrom, StartedBefore *time.Time
	After                      int64
	Skip, Most                 int32
}

// File is an archive file, with the run that made it if one did.
type File db.ListWholeFilesRow

var asPattern = strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`, "*", "%", "?", "_")

// Files lists files in the order in which they were stored.
func (d *Desk) Files(
	ctx context.Context, by accounts.User, f FileFilter,
) (page postgres.Page[File], err error) {
	defer fault.Wrap(&err, "list whole files")
	if err := by.May(accounts.Harvest); err != nil {
		return page, err
	}
	q := db.New(postgres.Replan(d.Pool))
	rows, err := q.ListWholeFiles(ctx, db.ListWholeFilesParams{
		Pattern: asPattern.Replace(cmp.Or(f.Name, "*")), Type: f.Type,
		HarvestIds: f.HarvestIDs, RunID: f.RunID,
		StoredFrom: f.StoredFrom, StoredBefore: f.StoredBefore,
		StartedFrom: f.StartedFrom, StartedBefore: f.StartedBefore,
		After: f.After, Skip: f.Skip, MaxRows: f.Most + 1,
	})
	if len(rows) > int(f.Most) {
		rows, page.Next = rows[:f.Most], rows[f.Most-1].ID
	}
	for _, row := range rows {
		page.Items, page.Total = append(page.Items, File(row)), row.Total
	}
	return page, err
}

// OpenFile opens an archive file as it was stored, and notes in the archive's history
// who took it. One that holds a blocked capture is refused.
func (d *Desk) OpenFile(
	ctx context.Context, by accounts.User, name string,
) (_ io.ReadSeekCloser, err error) {
	defer fault.Wrap(&err, "hand out %q", name)
	f, err := d.Archive.FileNamed(ctx, name)
	if err := cmp.Or(by.May(accounts.Harvest), err); err != nil {
		return nil, err
	}
	if f.IsLog {
		return nil, fault.ErrNotFound
	}
	// The index knows the captures by the file in which they can be opened.
	if err := d.Access.MayLeave(ctx, cmp.Or(f.ReadableID, f.ID)); err != nil {
		return nil, err
	}
	err = pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		return audit.Write(ctx, tx, audit.Entry{
			At: d.Clock.Now(), By: by.Actor(), Action: "run.download", Subject: archive.Object(),
			Changes: []audit.Change{{Field: "file", To: name}},
		})
	})
	if err != nil {
		return nil, err
	}
	return d.Archive.OpenWhole(ctx, f)
}
