package browsing

import (
	"cmp"
	"context"
	"slices"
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

// State is whether a profile works.
type State string

// The states.
const (
	// Empty is a profile that nobody has signed in to yet.
	Empty State = "empty"
	Good  State = "good"
	// Expired is one whose page lacks its text, and Unreachable one whose page does not load.
	Expired     State = "expired"
	Unreachable State = "unreachable"
)

// Profile is all about one but its secrets.
type Profile struct {
	ID   int64
	Name string
	// Engine is crawl.Browser, for all the built-in ones, or crawl.Browsertrix.
	Engine crawl.Engine
	Sites  []string
	// CheckURL must show CheckText for as long as the profile works.
	CheckURL  weburl.URL
	CheckText string

	State  State
	Detail string
	// Keeper is who last saved it.
	Keeper, KeeperEmail string
	SavedAt, CheckedAt  *time.Time
	Version             int64
}

// Object names the profile in the history.
func (p Profile) Object() audit.Object { return audit.Object{Kind: audit.Profile, ID: p.ID} }

// Suits reports whether an engine can use the profile.
func (p Profile) Suits(e crawl.Engine) bool {
	return e != crawl.Heritrix && (e == crawl.Browsertrix) == (p.Engine == crawl.Browsertrix)
}

// ProfileEngines lists those that a profile can be for.
func ProfileEngines() []crawl.Engine { return []crawl.Engine{crawl.Browser, crawl.Browsertrix} }

// Profiles lists them all.
func (d *Desk) Profiles(ctx context.Context) (_ []Profile, err error) {
	defer fault.Wrap(&err, "list profiles")
	return d.profiles(ctx, 0)
}

// Profile finds one by ID.
func (d *Desk) Profile(ctx context.Context, id int64) (_ Profile, err error) {
	defer fault.Wrap(&err, "find profile %d", id)
	return postgres.One(d.profiles(ctx, cmp.Or(id, -1)))
}

func (d *Desk) profiles(ctx context.Context, only int64) ([]Profile, error) {
	rows, err := db.New(d.config.Pool).ProfilesByID(ctx, only)
	return postgres.Map(rows, func(row db.ProfilesByIDRow) Profile {
		return Profile{
			ID: row.ID, Name: row.Name, Engine: crawl.Engine(row.Engine), Sites: row.Sites,
			CheckURL: row.CheckURL, CheckText: row.CheckText, State: State(row.State),
			Detail: row.Detail, Keeper: row.Keeper, KeeperEmail: row.KeeperEmail,
			SavedAt: row.SavedAt, CheckedAt: row.CheckedAt, Version: row.Version,
		}
	}), err
}

// SaveProfile changes a profile's details, or adds one if old has no ID. One that gains
// a site loses its state.
func (d *Desk) SaveProfile(
	ctx context.Context, by accounts.User, old Profile, in ProfileDetails,
) (id int64, err error) {
	defer fault.Wrap(&err, "save profile %q", in.Name)
	in.Engine = cmp.Or(old.Engine, in.Engine)
	p, problems := in.read()
	if err := cmp.Or(by.May(accounts.Harvest), problems.Err()); err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.config.Pool, func(tx pgx.Tx) error {
		if p.ID, p.Version = old.ID, in.Version; p.ID == 0 {
			p.ID, err = db.New(tx).InsertProfile(ctx, db.InsertProfileParams{
				Name: p.Name, Engine: string(p.Engine), Sites: p.Sites, CheckURL: p.CheckURL,
				CheckText: p.CheckText,
			})
		} else {
			err = d.updateProfile(ctx, tx, p)
		}
		changes := audit.Diff(old.Details().fields(), p.Details().fields())
		if err != nil || len(changes) == 0 {
			return err
		}
		return d.note(ctx, tx, by.Actor(), "profile.save", p.Object(), p.Name, changes...)
	})
	return p.ID, nameTaken(err)
}

func (d *Desk) updateProfile(ctx context.Context, tx pgx.Tx, p Profile) error {
	err := postgres.Changed(db.New(tx).UpdateProfile(ctx, db.UpdateProfileParams{
		ID: p.ID, Version: p.Version, Name: p.Name, Sites: p.Sites, CheckURL: p.CheckURL,
		CheckText: p.CheckText,
	}))
	if err != nil {
		return err
	}
	return d.above.Renamed(ctx, tx, p)
}

// DeleteProfile deletes one that no preset and no unfinished run uses.
func (d *Desk) DeleteProfile(ctx context.Context, by accounts.User, p Profile) (err error) {
	defer fault.Wrap(&err, "delete profile %q", p.Name)
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.config.Pool, func(tx pgx.Tx) error {
		return postgres.InTurn(
			func() error { return d.above.Release(ctx, tx, p) },
			func() error { return postgres.Changed(db.New(tx).DeleteProfile(ctx, p.ID)) },
			func() error { return d.note(ctx, tx, by.Actor(), "profile.delete", p.Object(), p.Name) },
		)
	})
}

// Suiting keeps the profiles that an engine can use.
func Suiting(all []Profile, e crawl.Engine) []Profile {
	return slices.DeleteFunc(all, func(p Profile) bool { return !p.Suits(e) })
}
