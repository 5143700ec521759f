// Package qa is the quality desk: it checks each result, queues those that need a person,
// and mends them.
package qa

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/resources"
)

// Verdict is the outcome of a check.
type Verdict = findings.Verdict

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     clockwork.Clock
	Log       *slog.Logger
	Queue     *river.Client[pgx.Tx]
	Harvests  *harvests.Desk
	Resources *resources.Desk
	Access    *access.Desk
	Archive   *archive.Archive
	// Chromium is empty where there are no visual checks. Replay makes the site that they look at.
	Chromium string
	Replay   func() http.Handler
}

// Desk manages checks, mends and problems.
type Desk struct{ c Config }

// New makes the desk.
func New(c Config) *Desk { return &Desk{c} }

func (d *Desk) queries() *db.Queries { return db.New(d.c.Pool) }

func (d *Desk) inTx(ctx context.Context, do func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, d.c.Pool, do)
}

// note writes into the history of a result, and of its resource.
func (d *Desk) note(
	ctx context.Context, tx pgx.Tx, by accounts.User, action string, r harvests.Result,
	changes ...audit.Change,
) error {
	entry := audit.Entry{
		At: d.c.Clock.Now(), By: by.Actor(), Action: action,
		Subject: r.Object(), Name: r.Title, Changes: changes,
	}
	if r.ResourceID != 0 {
		entry.Parent = resources.Resource{ID: r.ResourceID}.Object()
	}
	return audit.Write(ctx, tx, entry)
}

// Merge hands one resource's checks and problems over to another.
func (d *Desk) Merge(
	ctx context.Context, tx pgx.Tx, _ audit.Actor, gone, kept resources.Resource,
) (audit.Fields, error) {
	ids := db.MergeResourcesParams{FromID: gone.ID, IntoID: kept.ID}
	return nil, db.New(tx).MergeResources(ctx, ids)
}

// Person is someone to whom work can be given.
type Person db.PeopleRow

// People lists who holds a permission.
func (d *Desk) People(ctx context.Context, p accounts.Permission) (_ []Person, err error) {
	defer fault.Wrap(&err, "list who may %s", p)
	rows, err := d.queries().People(ctx, names(p.Roles()))
	return postgres.Map(rows, func(row db.PeopleRow) Person { return Person(row) }), err
}

// person finds the one whom a form's field names. The ID 0 is nobody.
func (d *Desk) person(
	ctx context.Context, p accounts.Permission, field string, id int64,
) (Person, error) {
	all, err := d.People(ctx, p)
	if i := slices.IndexFunc(all, func(p Person) bool { return p.ID == id }); i >= 0 {
		return all[i], nil
	}
	if err != nil || id == 0 {
		return Person{}, err
	}
	return Person{}, fault.Field(field, "choose")
}

func names[V ~string](values []V) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = string(value)
	}
	return all
}

// encode is for our own plain types, which cannot fail to be written.
func encode(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
