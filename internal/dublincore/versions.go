package dublincore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Version is a record as one save left it.
type Version struct {
	Number int64
	State  State
	Content
	By audit.Actor
	At time.Time
}

// Versions lists a page of a record's versions before the one with that number,
// newest first. Where more follow, it also gives the first of those.
func (d *Desk) Versions(ctx context.Context, id, before int64) (_ []Version, err error) {
	defer fault.Wrap(&err, "list versions of record %d", id)
	params := db.VersionsOfParams{RecordID: id, Before: before, MaxRows: postgres.PageLimit}
	rows, err := db.New(d.pool).VersionsOf(ctx, params)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, row := range rows {
		ids = append(ids, row.Subjects...)
	}
	subjects, err := d.subjects(ctx, ids)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.RecordVersion) (v Version, err error) {
		v = Version{
			Number: row.Version, State: State(row.State), By: audit.Actor{Name: row.Actor}, At: row.At,
		}
		v.Content, err = subjects.content(row.Statements, row.Subjects)
		return v, err
	})
}

// Version finds one version of a record.
func (d *Desk) Version(ctx context.Context, id, number int64) (Version, error) {
	list, err := d.Versions(ctx, id, number+1)
	return postgres.One(slices.DeleteFunc(list, func(v Version) bool {
		return v.Number != number
	}), err)
}

// Restoring is the form that brings back a version.
type Restoring struct {
	// Version is the record's, as the cataloguer saw it.
	Version int64 `form:"version"`
}

// Restore saves an earlier version's values as a new one. The state stays.
func (d *Desk) Restore(
	ctx context.Context, by accounts.User, id, number int64, in Restoring,
) (err error) {
	defer fault.Wrap(&err, "restore version %d of record %d", number, id)
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		old, err := d.in(tx).Record(ctx, id)
		if err != nil || old.Version != in.Version {
			return cmp.Or(err, fault.ErrConflict)
		}
		v, err := d.in(tx).Version(ctx, id, number)
		if err != nil {
			return err
		}
		r := old
		r.Content = v.Content
		return d.store(ctx, tx, by.Actor(), "record.restore", change{old, r})
	})
}
