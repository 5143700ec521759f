package seeder

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/seeder/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Kind is a way in which a source's state and the contracts disagree.
type Kind string

// The kinds.
const (
	// OpenHere was closed in Seeder, and a contract that did not come from there opens it.
	OpenHere Kind = "open-here"
	// Unread is an entry of a blacklist that cannot be read as an address.
	Unread Kind = "unread"
	// NoContract was public without a valid contract.
	NoContract Kind = "no-contract"
	// NotPublic has a valid contract, and was closed.
	NotPublic Kind = "not-public"
	// ClosedHere was public, and its valid contract does not open it here.
	ClosedHere Kind = "closed-here"
	// InsidePublic was closed, and lies in the scope of another source's contract.
	InsidePublic Kind = "inside-public"
)

// Kinds lists them from the gravest.
func Kinds() []Kind {
	return []Kind{OpenHere, Unread, NoContract, NotPublic, ClosedHere, InsidePublic}
}

// Disagreement is a source, or an entry of a blacklist, for the contract officer to look at.
type Disagreement struct {
	// Source is its number in Seeder. An entry gets one that no source has.
	Source int64  `json:"source"`
	Kind   Kind   `json:"kind"`
	Title  string `json:"title"`
	URL    string `json:"url"`
	State  string `json:"state"`
	// Contracted says that it had a valid contract in Seeder.
	Contracted bool  `json:"contracted"`
	ResourceID int64 `json:"resource_id,omitempty"`
	ContractID int64 `json:"contract_id,omitempty"`

	SettledBy string     `json:"-"`
	SettledAt *time.Time `json:"-"`
	// Today is how a capture of the URL stands now. Only a list has it.
	Today access.Decision `json:"-"`
}

// Filter selects disagreements. An empty Kind is any.
type Filter struct {
	Kind    Kind
	Settled bool
}

// Disagreements lists those that wait, or those that are settled.
func (d *Desk) Disagreements(
	ctx context.Context, f Filter, after int64,
) (page postgres.Page[Disagreement], err error) {
	defer fault.Wrap(&err, "list disagreements")
	rows, err := db.New(d.c.Pool).ListDisagreements(ctx, db.ListDisagreementsParams{
		Kind: string(f.Kind), Settled: f.Settled, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	if page, err = postgres.LoadPage(ctx, rows, d.disagreements); err != nil {
		return page, err
	}
	return page, d.addRights(ctx, page.Items)
}

func (d *Desk) disagreements(ctx context.Context, ids []int64) ([]Disagreement, error) {
	rows, err := db.New(d.c.Pool).DisagreementsByID(ctx, ids)
	return postgres.Map(rows, func(row db.DisagreementsByIDRow) Disagreement {
		x := row.SeederDisagreement
		return Disagreement{
			Source: x.ID, Kind: Kind(x.Kind), Title: x.Title, URL: x.URL, State: x.State,
			Contracted: x.Contracted, ResourceID: row.ResourceID,
			ContractID: postgres.Value(x.ContractID), SettledBy: x.SettledBy, SettledAt: x.SettledAt,
		}
	}), err
}

func (d *Desk) addRights(ctx context.Context, list []Disagreement) error {
	var urls []weburl.URL
	var places []int
	for i, x := range list {
		if u, err := weburl.Parse(x.URL); err == nil {
			urls, places = append(urls, u), append(places, i)
		}
	}
	rules, err := d.c.Access.RulesOfAll(ctx, urls)
	for i, r := range rules {
		list[places[i]].Today = r.Decide(d.c.Clock.Now())
	}
	return err
}

// Counts has the number of those that wait, by kind, and of all that are settled.
type Counts struct {
	Waiting map[Kind]int64
	Settled int64
}

// Counts counts the disagreements.
func (d *Desk) Counts(ctx context.Context) (_ Counts, err error) {
	defer fault.Wrap(&err, "count disagreements")
	rows, err := db.New(d.c.Pool).CountDisagreements(ctx)
	counts := Counts{Waiting: map[Kind]int64{}}
	for _, row := range rows {
		if row.Settled {
			counts.Settled += row.Count
		} else {
			counts.Waiting[Kind(row.Kind)] = row.Count
		}
	}
	return counts, err
}

// Settle takes a source off the officer's list, or puts it back. It opens and closes nothing.
func (d *Desk) Settle(
	ctx context.Context, by accounts.User, source int64, settled bool,
) (err error) {
	defer fault.Wrap(&err, "settle the disagreement on source %d", source)
	if err := by.May(accounts.Contract); err != nil {
		return err
	}
	x, err := postgres.One(d.disagreements(ctx, []int64{source}))
	if err != nil {
		return err
	}
	params, entry := db.SettleDisagreementParams{ID: source}, audit.Entry{
		At: d.c.Clock.Now(), By: by.Actor(), Action: "disagreement.reopen", Name: x.Title,
		Subject: audit.Object{Kind: audit.Resource, ID: x.ResourceID},
	}
	if settled {
		params.SettledBy, params.SettledAt = entry.By.Name, &entry.At
		entry.Action = "disagreement.settle"
	}
	if x.ResourceID == 0 {
		entry.Subject = audit.Object{Kind: audit.Contract, ID: x.ContractID}
	}
	return postgres.Briefly(ctx, d.c.Pool, func(tx pgx.Tx) error {
		err := postgres.Changed(db.New(tx).SettleDisagreement(ctx, params))
		if err != nil || entry.Subject.ID == 0 {
			return err
		}
		return audit.Write(ctx, tx, entry)
	})
}
