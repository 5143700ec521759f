package resources

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Selection is where a resource stands with the curators.
type Selection string

// The states of selection.
const (
	Nominated Selection = "nominated"
	InRating  Selection = "rating"
	Accepted  Selection = "accepted"
	Rejected  Selection = "rejected"
	Postponed Selection = "postponed"
)

// Selections lists the states in the order of the work.
func Selections() []Selection {
	return []Selection{Nominated, InRating, Accepted, Rejected, Postponed}
}

// Open reports whether the resource waits for ratings and a decision.
func (s Selection) Open() bool { return s == Nominated || s == InRating }

// Resource is a website, or a part of one, that curators care about.
type Resource struct {
	ID    int64
	Title string
	Note  string
	// Seed is the main seed.
	Seed      weburl.Scope
	Selection Selection
	// Reason is why the last decision was made.
	Reason         string
	PostponedUntil *time.Time
	// Round numbers the rounds of rating from 1.
	Round       int32
	NominatedAt time.Time
	Version     int64
}

// Object names the resource in the history.
func (r Resource) Object() audit.Object { return audit.Object{Kind: audit.Resource, ID: r.ID} }

func (r Resource) fields() audit.Fields {
	return audit.Fields{
		{"title", r.Title},
		{"url", r.Seed.URL.String()},
		{"scope", string(r.Seed.Kind)},
		{"note", r.Note},
		{"selection", string(r.Selection)},
		{"until", calendar.Format(r.PostponedUntil)},
		{"reason", r.Reason},
	}
}

func (r Resource) searchText() string {
	return postgres.SearchText(r.Title, r.Seed.URL.String(), r.Seed.URL.Display())
}

// Resource finds a resource by ID.
func (d *Desk) Resource(ctx context.Context, id int64) (_ Resource, err error) {
	defer fault.Wrap(&err, "find resource %d", id)
	return postgres.One(load(ctx, d.pool, []int64{id}))
}

// Resources finds resources by ID, in the order given.
func (d *Desk) Resources(ctx context.Context, ids []int64) (_ []Resource, err error) {
	defer fault.Wrap(&err, "load resources")
	return load(ctx, d.pool, ids)
}

func load(ctx context.Context, tx db.DBTX, ids []int64) ([]Resource, error) {
	rows, err := db.New(tx).ResourcesByID(ctx, ids)
	return postgres.Map(rows, func(row db.ResourcesByIDRow) Resource {
		r := row.Resource
		return Resource{
			ID: r.ID, Title: r.Title, Note: r.Note,
			Seed:      weburl.Scope{Kind: row.Scope, URL: row.URL},
			Selection: Selection(r.Selection), Reason: r.Reason, PostponedUntil: r.PostponedUntil,
			Round: r.Round, NominatedAt: r.NominatedAt, Version: r.Version,
		}
	}), err
}
