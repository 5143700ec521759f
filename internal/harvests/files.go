package harvests

import (
	"context"
	"errors"
	"io"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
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
	return postgres.LoadPage(ctx, rows, d.archive.Files)
}

// Download is an open file of a run.
type Download struct {
	io.ReadSeekCloser
	Name string
}

// OpenFile opens a file of a run for a member of staff. The file may hold
// captures that are not public, so the run's history notes who took it. One that
// holds a blocked capture is refused.
func (d *Desk) OpenFile(
	ctx context.Context, by accounts.User, runID, fileID int64,
) (file Download, err error) {
	defer fault.Wrap(&err, "open file %d of run %d", fileID, runID)
	if err := by.May(accounts.Harvest); err != nil {
		return file, err
	}
	params := db.FileOfRunParams{RunID: runID, FileID: fileID}
	if file.Name, err = postgres.Found(db.New(d.pool).FileOfRun(ctx, params)); err != nil {
		return file, err
	}
	if err := d.access.MayLeave(ctx, fileID); err != nil {
		return file, err
	}
	if file.ReadSeekCloser, err = d.archive.OpenFile(ctx, file.Name); err != nil {
		return file, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		taken := audit.Change{Field: "file", To: file.Name}
		return d.note(ctx, tx, by.Actor(), "run.download", runID, taken)
	})
	if err != nil {
		return Download{}, errors.Join(err, file.Close())
	}
	return file, nil
}

// Storing reports whether any job is at work, and so may have stored a file just now.
func (d *Desk) Storing(ctx context.Context) (bool, error) {
	return db.New(d.pool).AnyJobAtWork(ctx, d.clock.Now())
}
