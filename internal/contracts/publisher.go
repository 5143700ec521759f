package contracts

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Publisher is who owns a resource.
type Publisher struct {
	ID int64
	PublisherDetails
	// Contracts counts the publisher's contracts, in any state.
	Contracts int64

	formerNames []string
}

// PublisherDetails are what an officer says about a publisher.
type PublisherDetails struct {
	Name    string `form:"name" validate:"required,line,max=300"`
	Address string `form:"address" validate:"text,max=1000"`
	Note    string `form:"note" validate:"text,max=10000"`
	Version int64  `form:"version"`
}

// Object names the publisher in the history.
func (p Publisher) Object() audit.Object { return audit.Object{Kind: audit.Publisher, ID: p.ID} }

func (p Publisher) fields() audit.Fields {
	return audit.Fields{{"name", p.Name}, {"address", p.Address}, {"note", p.Note}}
}

func publisherOf(row db.Publisher) Publisher {
	return Publisher{ID: row.ID, formerNames: row.FormerNames, PublisherDetails: PublisherDetails{
		Name: row.Name, Address: row.Address, Note: row.Note, Version: row.Version,
	}}
}

func (d *Desk) publisherEntry(
	by accounts.User, action string, p Publisher, before, after audit.Fields,
) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action,
		Subject: p.Object(), Name: p.Name, Changes: audit.Diff(before, after),
	}
}

// Publisher finds a publisher by ID.
func (d *Desk) Publisher(ctx context.Context, id int64) (_ Publisher, err error) {
	defer fault.Wrap(&err, "find publisher %d", id)
	return postgres.One(d.loadPublishers(ctx, []int64{id}))
}

// Publishers lists, by name, the publishers whose name holds the query's words.
func (d *Desk) Publishers(
	ctx context.Context, query string, after int64,
) (page postgres.Page[Publisher], err error) {
	defer fault.Wrap(&err, "list publishers")
	l := &postgres.List{
		From: "publishers p", ID: "p.id", Order: []string{"p.name"}, Args: postgres.Args{},
	}
	l.Where(true, l.Like("p.search", postgres.SearchPatterns(query)))
	return postgres.PageOf(ctx, d.pool, l, after, l.Count, d.loadPublishers)
}

func (d *Desk) loadPublishers(ctx context.Context, ids []int64) ([]Publisher, error) {
	rows, err := db.New(d.pool).PublishersByID(ctx, ids)
	return postgres.Map(rows, func(row db.PublishersByIDRow) Publisher {
		p := publisherOf(row.Publisher)
		p.Contracts = row.Contracts
		return p
	}), err
}

// PublisherNamed finds a publisher by its name, or by that of one merged into it.
func (d *Desk) PublisherNamed(ctx context.Context, name string) (_ Publisher, err error) {
	defer fault.Wrap(&err, "find publisher %q", name)
	found, err := publishersNamed(ctx, d.pool, name)
	if err != nil {
		return Publisher{}, err
	}
	return d.Publisher(ctx, found[name].ID)
}

// publishersNamed gives only the ID and the present name of each.
func publishersNamed(
	ctx context.Context, tx db.DBTX, names ...string,
) (map[string]Publisher, error) {
	rows, err := db.New(tx).PublishersNamed(ctx, names)
	found := map[string]Publisher{}
	for _, row := range rows {
		found[row.Asked] = Publisher{ID: row.ID, PublisherDetails: PublisherDetails{Name: row.Name}}
	}
	return found, err
}
