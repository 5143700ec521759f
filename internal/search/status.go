package search

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Status is how far the index has come.
type Status struct {
	Index string
	Texts int64
	// Waiting counts the files and the contracts' scopes that are still to be gone through.
	Waiting int64
}

// Status gives it.
func (d *Desk) Status(ctx context.Context) (_ Status, err error) {
	defer fault.Wrap(&err, "count the texts")
	row, err := db.New(d.Pool).Status(ctx)
	return Status{d.Index.String(), row.Texts, row.Waiting}, err
}

// Cause is why a capture gave no text, or not all of it.
type Cause string

// Unreadable is the cause of what has no other.
const Unreadable Cause = "unreadable"

var causes = map[error]Cause{
	extract.ErrBroken: "broken", extract.ErrLocked: "locked",
	extract.ErrTooSlow: "too_slow", extract.ErrTooLarge: "too_large",
}

// Causes lists them, so that a test can prove that each is translated.
func Causes() []Cause { return append(slices.Collect(maps.Values(causes)), Unreadable) }

// Problem is a capture whose text could not be read.
type Problem struct {
	URL   weburl.URL
	At    time.Time
	Cause Cause
}

// Problems lists them, the newest first.
func (d *Desk) Problems(ctx context.Context, after int64) (page postgres.Page[Problem], err error) {
	defer fault.Wrap(&err, "list the captures without text")
	rows, err := db.New(d.Pool).ListProblems(
		ctx, db.ListProblemsParams{After: after, MaxRows: postgres.PageLimit},
	)
	if len(rows) > postgres.PageSize {
		rows, page.Next = rows[:postgres.PageSize], rows[postgres.PageSize-1].ID
	}
	for _, row := range rows {
		page.Total, page.Items = row.Total, append(
			page.Items, Problem{row.URL, row.CapturedAt, Cause(row.Cause)},
		)
	}
	return page, err
}
