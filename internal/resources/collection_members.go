package resources

import (
	"cmp"
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Member is a resource in a collection, or a seed of the collection's own.
type Member struct {
	ID int64
	// Seed is zero for a resource.
	Seed weburl.Scope
	// Resource is the member, or the one in which its Seed lies. It is zero for a loose seed.
	Resource Resource
}

// Scope is the member's seed, or its resource's main one.
func (m Member) Scope() weburl.Scope { return cmp.Or(m.Seed, m.Resource.Seed.Scope) }

// Members lists what a collection holds itself, in the order in which it was added.
func (d *Desk) Members(
	ctx context.Context, id int64, query string, after int64,
) (page postgres.Page[Member], err error) {
	defer fault.Wrap(&err, "list members of collection %d", id)
	rows, err := db.New(d.pool).ListMembers(ctx, db.ListMembersParams{
		CollectionID: id, Patterns: SearchPatterns(query),
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.members)
}

func (d *Desk) members(ctx context.Context, ids []int64) ([]Member, error) {
	return loadMembers(ctx, d.pool, ids)
}

func loadMembers(ctx context.Context, tx db.DBTX, ids []int64) ([]Member, error) {
	rows, err := db.New(tx).MembersByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	linked := postgres.Map(rows, func(row db.CollectionLink) int64 { return row.ResourceID })
	found, err := byID(ctx, tx, linked)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.CollectionLink) (Member, error) {
		m := Member{ID: row.ID, Resource: found[row.ResourceID]}
		m.Seed.Kind = weburl.ScopeKind(postgres.Value(row.Scope))
		err := m.Seed.URL.UnmarshalText([]byte(postgres.Value(row.URL)))
		return m, err
	})
}

// RemoveMembers takes members out of a collection. Resources themselves stay.
func (d *Desk) RemoveMembers(
	ctx context.Context, by accounts.User, id int64, members []int64,
) (err error) {
	defer fault.Wrap(&err, "remove members of collection %d", id)
	return d.changeCollection(ctx, by, id, func(tx pgx.Tx, c Collection) error {
		return d.removeMembers(ctx, tx, by.Actor(), c, db.MemberIDsParams{Ids: members})
	})
}

func (d *Desk) removeMembers(
	ctx context.Context, tx pgx.Tx, by audit.Actor, c Collection, which db.MemberIDsParams,
) error {
	which.CollectionID = c.ID
	ids, err := db.New(tx).MemberIDs(ctx, which)
	if err != nil {
		return err
	}
	members, err := loadMembers(ctx, tx, ids)
	if err != nil {
		return err
	}
	if err := db.New(tx).DeleteMembers(ctx, ids); err != nil {
		return err
	}
	return d.noteMembers(ctx, tx, by, c, "collection.remove", members)
}

// collectAll puts resources into a collection, or takes them out.
func (d *Desk) collectAll(
	ctx context.Context, tx pgx.Tx, by audit.Actor, c Collection, resourceIDs []int64, in bool,
) error {
	if !in {
		return d.removeMembers(ctx, tx, by, c, db.MemberIDsParams{ResourceIds: resourceIDs})
	}
	params := db.AddResourceMembersParams{CollectionID: c.ID, ResourceIds: resourceIDs}
	added, err := db.New(tx).AddResourceMembers(ctx, params)
	if err != nil {
		return err
	}
	members, err := loadMembers(ctx, tx, added)
	if err != nil {
		return err
	}
	return d.noteMembers(ctx, tx, by, c, "collection.collect", members)
}

// noteMembers writes one entry for the collection, and one for each resource
// that is itself among the members.
func (d *Desk) noteMembers(
	ctx context.Context, tx pgx.Tx, by audit.Actor, c Collection, action string, members []Member,
) error {
	if len(members) == 0 {
		return nil
	}
	var entries []audit.Entry
	var addresses []string
	for _, m := range members {
		addresses = append(addresses, m.Scope().URL.String())
		if m.Seed.URL.IsZero() {
			in := []audit.Change{{Field: "collection", To: c.Title.In("cs")}}
			own := strings.Replace(action, "collection.", "resource.", 1)
			entries = append(entries, d.entry(by, own, m.Resource, in))
		}
	}
	listed := audit.Change{Field: "members", To: strings.Join(addresses, "\n")}
	return audit.Write(ctx, tx, append(entries, d.collectionEntry(by, action, c, listed))...)
}
