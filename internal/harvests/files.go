package harvests

import (
	"context"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Files lists the archive files and logs that a run has stored.
func (d *Desk) Files(
	ctx context.Context, runID, after int64,
) (page postgres.Page[archive.File], err error) {
	defer fault.Wrap(&err, "list files of run %d", runID)
	params := db.ListRunFilesParams{RunID: runID, After: after, MaxRows: postgres.PageLimit}
	rows, err := db.New(d.pool).ListRunFiles(ctx, params)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.loadFiles)
}

func (d *Desk) loadFiles(ctx context.Context, ids []int64) ([]archive.File, error) {
	rows, err := db.New(d.pool).FilesByID(ctx, ids)
	return postgres.Map(rows, func(f db.FilesByIDRow) archive.File {
		return archive.File{ID: f.ID, Name: f.Name, Size: f.Size, SHA256: f.SHA256}
	}), err
}
