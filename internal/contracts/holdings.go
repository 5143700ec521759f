package contracts

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Holding is what an officer has confirmed to be a publisher's of one resource.
type Holding struct {
	PublisherID int64
	Publisher   string
	Scopes      []weburl.Scope
}

// Unconfirmed lists the seeds that a resource has gained since.
func (h Holding) Unconfirmed(r resources.Resource) []weburl.Scope {
	return slices.DeleteFunc(scopesOf(r), func(s weburl.Scope) bool {
		return slices.ContainsFunc(h.Scopes, func(held weburl.Scope) bool { return held.Contains(s) })
	})
}

// Holdings gives those of each resource. Only a merge gives one resource several.
func (d *Desk) Holdings(ctx context.Context, ids ...int64) (_ map[int64][]Holding, err error) {
	defer fault.Wrap(&err, "find the publishers of resources")
	return loadHoldings(ctx, d.pool, ids)
}

func loadHoldings(ctx context.Context, tx db.DBTX, ids []int64) (map[int64][]Holding, error) {
	rows, err := db.New(tx).HoldingsOfResources(ctx, ids)
	all := map[int64][]Holding{}
	for _, row := range rows {
		own := all[row.ResourceID]
		if len(own) == 0 || own[len(own)-1].PublisherID != row.PublisherID {
			own = append(own, Holding{PublisherID: row.PublisherID, Publisher: row.Publisher})
		}
		last := &own[len(own)-1]
		last.Scopes = append(last.Scopes, weburl.Scope{Kind: row.Scope, URL: row.URL})
		all[row.ResourceID] = own
	}
	return all, err
}

func holdingsOf(ctx context.Context, tx db.DBTX, publisherID int64) ([]weburl.Scope, error) {
	rows, err := db.New(tx).HoldingsOfPublisher(ctx, publisherID)
	return postgres.Map(rows, func(row db.HoldingsOfPublisherRow) weburl.Scope {
		return weburl.Scope{Kind: row.Scope, URL: row.URL}
	}), err
}

// Ownership is the form that names a resource's publisher.
type Ownership struct {
	// Publisher is empty for none.
	Publisher    string `form:"publisher"`
	NewPublisher bool   `form:"new_publisher"`
	// Version is that of the resource whose seeds the officer saw.
	Version int64 `form:"version"`
}

// SetPublisher confirms a resource's present seeds as a publisher's.
func (d *Desk) SetPublisher(
	ctx context.Context, by accounts.User, resourceID int64, in Ownership,
) (err error) {
	defer fault.Wrap(&err, "set the publisher of resource %d", resourceID)
	r, err := d.resources.Resource(ctx, resourceID)
	if err != nil || r.Version != in.Version {
		return cmp.Or(err, fault.ErrConflict)
	}
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		p, err := d.publisherFor(ctx, tx, by, Terms{
			Publisher: in.Publisher, NewPublisher: in.NewPublisher,
		})
		if err != nil {
			return err
		}
		if p.ID == 0 && in.Publisher != "" {
			return fault.Field("publisher", "unknown_publisher")
		}
		return d.hold(ctx, tx, by, r, p)
	})
}

// adopt makes a resource the publisher's, unless it is someone's already.
func (d *Desk) adopt(
	ctx context.Context, tx pgx.Tx, by accounts.User, resourceID int64, p Publisher,
) error {
	held, err := loadHoldings(ctx, tx, []int64{resourceID})
	if err != nil || len(held) > 0 {
		return err
	}
	found, err := d.resources.Resources(ctx, []int64{resourceID})
	if len(found) == 0 {
		return err
	}
	return d.hold(ctx, tx, by, found[0], p)
}

func (d *Desk) hold(
	ctx context.Context, tx pgx.Tx, by accounts.User, r resources.Resource, p Publisher,
) error {
	before, err := loadHoldings(ctx, tx, []int64{r.ID})
	if err != nil {
		return err
	}
	if err := d.settleBlankets(ctx, tx, p.ID); err != nil {
		return err
	}
	if err := db.New(tx).DeleteHoldings(ctx, r.ID); err != nil {
		return err
	}
	after := Holding{PublisherID: p.ID, Publisher: p.Name}
	if p.ID != 0 {
		after.Scopes = scopesOf(r)
	}
	for _, s := range after.Scopes {
		err := db.New(tx).InsertHolding(ctx, db.InsertHoldingParams{
			ResourceID: r.ID, PublisherID: p.ID, URL: s.URL, Scope: s.Kind, Key: s.Key(),
		})
		if err != nil {
			return err
		}
	}
	entry := audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: "resource.publisher", Subject: r.Object(),
		Name:    r.Title,
		Changes: audit.Diff(d.holdingFields(before[r.ID]...), d.holdingFields(after)),
	}
	if p.ID != 0 {
		entry.Parent = p.Object()
	}
	return audit.WriteEdit(ctx, tx, entry)
}

// holdingFields also tells a rehearsal of the scopes.
func (d *Desk) holdingFields(list ...Holding) audit.Fields {
	var names []string
	var scopes []weburl.Scope
	for _, h := range list {
		names, scopes = append(names, h.Publisher), append(scopes, h.Scopes...)
	}
	if d.touch != nil {
		d.touch(scopes...)
	}
	slices.SortFunc(scopes, func(a, b weburl.Scope) int { return cmp.Compare(a.Key(), b.Key()) })
	return audit.Fields{{"publisher", strings.Join(names, "\n")}, {"covers", scopeLines(scopes)}}
}

// MergeResources keeps with each publisher what was confirmed as theirs.
func (d *Desk) MergeResources(
	ctx context.Context, tx pgx.Tx, _ audit.Actor, gone, kept resources.Resource,
) (audit.Fields, error) {
	return nil, db.New(tx).MoveHoldings(ctx, db.MoveHoldingsParams{FromID: gone.ID, IntoID: kept.ID})
}
