package contracts

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// AddPublisher records a publisher.
func (d *Desk) AddPublisher(
	ctx context.Context, by accounts.User, in PublisherDetails,
) (p Publisher, err error) {
	defer fault.Wrap(&err, "add publisher %q", in.Name)
	if err := by.May(accounts.Contract); err != nil {
		return Publisher{}, err
	}
	if err := fault.Check(in).Err(); err != nil {
		return Publisher{}, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		p, err = d.insertPublisher(ctx, tx, by, in)
		return err
	})
	return p, nameTaken(err, "name")
}

func (d *Desk) insertPublisher(
	ctx context.Context, tx pgx.Tx, by accounts.User, in PublisherDetails,
) (Publisher, error) {
	row, err := db.New(tx).InsertPublisher(ctx, db.InsertPublisherParams{
		Name: in.Name, Address: in.Address, Note: in.Note, Search: postgres.SearchText(in.Name),
	})
	if err != nil {
		return Publisher{}, err
	}
	p := publisherOf(row)
	return p, audit.Write(ctx, tx, d.publisherEntry(by, "publisher.add", p, nil, p.fields()))
}

// EditPublisher changes a publisher's details.
func (d *Desk) EditPublisher(
	ctx context.Context, by accounts.User, id int64, in PublisherDetails,
) (err error) {
	defer fault.Wrap(&err, "edit publisher %d", id)
	return d.changePublisher(ctx, by, id, func(tx pgx.Tx, old Publisher) error {
		if in.Version != old.Version {
			return fault.ErrConflict
		}
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		p := old
		p.PublisherDetails = in
		if err := updatePublisher(ctx, db.New(tx), p); err != nil {
			return nameTaken(err, "name")
		}
		entry := d.publisherEntry(by, "publisher.edit", p, old.fields(), p.fields())
		return audit.WriteEdit(ctx, tx, entry)
	})
}

func updatePublisher(ctx context.Context, q *db.Queries, p Publisher) error {
	return q.UpdatePublisher(ctx, db.UpdatePublisherParams{
		ID: p.ID, Name: p.Name, Address: p.Address, Note: p.Note, FormerNames: p.formerNames,
		Search: postgres.SearchText(append([]string{p.Name}, p.formerNames...)...),
	})
}

// changePublisher runs do in a transaction that holds the publisher's lock.
func (d *Desk) changePublisher(
	ctx context.Context, by accounts.User, id int64, do func(pgx.Tx, Publisher) error,
) error {
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		row, err := postgres.Found(db.New(tx).LockPublisher(ctx, id))
		if err != nil {
			return err
		}
		return do(tx, publisherOf(row))
	})
}

func nameTaken(err error, field string) error {
	if postgres.Violates(err, "publishers_name_key") {
		return fault.Field(field, "name_taken")
	}
	return err
}

// insertPublishers adds those of the names that no publisher has, and gives them.
func (d *Desk) insertPublishers(
	ctx context.Context, tx pgx.Tx, by accounts.User, action string, names []string,
) ([]Publisher, error) {
	searches := postgres.Map(names, func(name string) string { return postgres.SearchText(name) })
	params := db.InsertPublishersParams{Names: names, Searches: searches}
	rows, err := db.New(tx).InsertPublishers(ctx, params)
	if err != nil {
		return nil, err
	}
	added := postgres.Map(rows, publisherOf)
	return added, audit.Write(ctx, tx, postgres.Map(added, func(p Publisher) audit.Entry {
		return d.publisherEntry(by, action, p, nil, p.fields())
	})...)
}
