package browsing

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/browsing/db"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Kind is how a behaviour is written.
type Kind string

// The kinds.
const (
	Steps  Kind = "steps"
	Script Kind = "script"
	// OfBrowsertrix is a class or a recorded flow, which only that engine runs.
	OfBrowsertrix Kind = "browsertrix"
)

// Kinds lists them all.
func Kinds() []Kind { return []Kind{Steps, Script, OfBrowsertrix} }

// Needs is the permission to write one. Code runs in pages with their profiles' cookies.
func (k Kind) Needs() accounts.Permission {
	if k == Steps {
		return accounts.Harvest
	}
	return accounts.Configure
}

// Behaviour is one that a site has in every crawl with a browser.
type Behaviour struct {
	crawl.Behaviour
	ID      int64
	Kind    Kind
	Version int64
}

// Object names the behaviour in the history.
func (b Behaviour) Object() audit.Object { return audit.Object{Kind: audit.Behaviour, ID: b.ID} }

// Code is its script, of either kind.
func (b Behaviour) Code() string { return b.Script + b.Browsertrix }

func (b *Behaviour) setCode(code string) {
	switch b.Kind {
	case Script:
		b.Script = code
	case OfBrowsertrix:
		b.Browsertrix = code
	case Steps:
	}
}

func behavioursOf(rows []db.Behaviour, err error) ([]Behaviour, error) {
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.Behaviour) (Behaviour, error) {
		b := Behaviour{ID: row.ID, Kind: Kind(row.Kind), Version: row.Version}
		b.Name, b.Time = row.Name, time.Duration(row.Seconds)*time.Second
		b.Scope = weburl.Scope{Kind: row.Scope, URL: row.URL}
		b.setCode(row.Script)
		return b, json.Unmarshal(row.Steps, &b.Steps)
	})
}

// Behaviours lists them all.
func (d *Desk) Behaviours(ctx context.Context) (_ []Behaviour, err error) {
	defer fault.Wrap(&err, "list behaviours")
	return behavioursOf(db.New(d.config.Pool).BehavioursByID(ctx, 0))
}

// Behaviour finds one by ID.
func (d *Desk) Behaviour(ctx context.Context, id int64) (_ Behaviour, err error) {
	defer fault.Wrap(&err, "find behaviour %d", id)
	return postgres.One(behavioursOf(db.New(d.config.Pool).BehavioursByID(ctx, cmp.Or(id, -1))))
}

// BehavioursFor gives those of the seeds' sites.
func (d *Desk) BehavioursFor(ctx context.Context, seeds []weburl.Scope) ([]crawl.Behaviour, error) {
	sites := postgres.Map(seeds, func(s weburl.Scope) string { return s.URL.Site() })
	list, err := behavioursOf(db.New(d.config.Pool).BehavioursOfSites(ctx, sites))
	return postgres.Map(list, func(b Behaviour) crawl.Behaviour { return b.Behaviour }), err
}

// SaveBehaviour changes one, or adds one if old has only its Kind.
func (d *Desk) SaveBehaviour(
	ctx context.Context, by accounts.User, old Behaviour, in BehaviourDetails,
) (id int64, err error) {
	defer fault.Wrap(&err, "save behaviour %q", in.Name)
	b, problems := in.read(old)
	if err := cmp.Or(by.May(old.Kind.Needs()), problems.Err()); err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.config.Pool, func(tx pgx.Tx) error {
		var before audit.Fields
		if old.ID != 0 {
			before = old.Details().fields()
		}
		changes := audit.Diff(before, b.Details().fields())
		if err := b.store(ctx, db.New(tx)); err != nil || len(changes) == 0 {
			return err
		}
		return d.note(ctx, tx, by.Actor(), "behaviour.save", b.Object(), b.Name, changes...)
	})
	return b.ID, nameTaken(err)
}

func (b *Behaviour) store(ctx context.Context, q *db.Queries) error {
	steps, err := json.Marshal(b.Steps)
	row := db.UpdateBehaviourParams{
		ID: b.ID, Version: b.Version, Name: b.Name, URL: b.Scope.URL, Scope: b.Scope.Kind,
		Site: b.Scope.URL.Site(), Seconds: int32(b.Time.Seconds()), Steps: steps, Script: b.Code(),
	}
	if err != nil {
		return err
	} else if b.ID != 0 {
		return postgres.Changed(q.UpdateBehaviour(ctx, row))
	}
	b.ID, err = q.InsertBehaviour(ctx, db.InsertBehaviourParams{
		Name: row.Name, Kind: string(b.Kind), URL: row.URL, Scope: row.Scope, Site: row.Site,
		Seconds: row.Seconds, Steps: row.Steps, Script: row.Script,
	})
	return err
}

// DeleteBehaviour deletes one.
func (d *Desk) DeleteBehaviour(ctx context.Context, by accounts.User, b Behaviour) (err error) {
	defer fault.Wrap(&err, "delete behaviour %q", b.Name)
	if err := by.May(b.Kind.Needs()); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.config.Pool, func(tx pgx.Tx) error {
		if err := postgres.Changed(db.New(tx).DeleteBehaviour(ctx, b.ID)); err != nil {
			return err
		}
		changes := audit.Diff(b.Details().fields(), nil)
		return d.note(ctx, tx, by.Actor(), "behaviour.delete", b.Object(), b.Name, changes...)
	})
}
