package audit

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/audit/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Log reads the history.
type Log struct {
	queries *db.Queries
}

// NewLog reads from the pool.
func NewLog(pool *pgxpool.Pool) *Log { return &Log{queries: db.New(pool)} }

// Of gives an object's history, newest first, after the entry with that ID.
// It includes the history of all that was merged into the object.
func (l *Log) Of(ctx context.Context, o Object, after int64) (_ postgres.Page[Entry], err error) {
	defer fault.Wrap(&err, "read history of %s %d", o.Kind, o.ID)
	merged, err := l.queries.MergedInto(ctx, db.MergedIntoParams{Kind: string(o.Kind), IntoID: o.ID})
	if err != nil {
		return postgres.Page[Entry]{}, err
	}
	rows, err := l.queries.ListEntries(ctx, db.ListEntriesParams{
		Kind: string(o.Kind), Ids: append(merged, o.ID), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return postgres.Page[Entry]{}, err
	}
	return postgres.LoadPage(ctx, rows, func(ctx context.Context, ids []int64) ([]Entry, error) {
		return entriesOf(l.queries.EntriesByID(ctx, ids))
	})
}

// Latest gives the newest entries of all desks. Accounts and background jobs
// are left out, since not all may see them.
func (l *Log) Latest(ctx context.Context, count int32) (_ []Entry, err error) {
	defer fault.Wrap(&err, "read latest history")
	return entriesOf(l.queries.LatestEntries(ctx, count))
}

func entriesOf(rows []db.History, err error) ([]Entry, error) {
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		e := Entry{
			ID: row.ID, At: row.At, Action: row.Action, Name: row.SubjectName,
			By:      Actor{postgres.Value(row.UserID), row.Actor},
			Subject: Object{Kind(row.SubjectKind), row.SubjectID},
			Parent:  Object{Kind(postgres.Value(row.ParentKind)), postgres.Value(row.ParentID)},
		}
		if err := json.Unmarshal(row.Changes, &e.Changes); err != nil {
			return nil, err
		}
		entries[i] = e
	}
	return entries, nil
}
