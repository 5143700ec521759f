package dublincore

import (
	"context"
	"encoding/json"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Record finds a record by its own ID.
func (d *Desk) Record(ctx context.Context, id int64) (_ Record, err error) {
	defer fault.Wrap(&err, "find record %d", id)
	return postgres.One(d.Records(ctx, []int64{id}))
}

// Records finds records by ID, in the order given.
func (d *Desk) Records(ctx context.Context, ids []int64) ([]Record, error) {
	rows, err := db.New(d.pool).RecordsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	return d.recordsOf(ctx, rows)
}

// RecordOf gives the record of a resource or a collection, which is empty if none was saved.
func (d *Desk) RecordOf(ctx context.Context, o audit.Object) (_ Record, err error) {
	defer fault.Wrap(&err, "find the record of %s", nameOf(o))
	return postgres.One(d.named(ctx, []string{nameOf(o)}))
}

// named gives a record for each name, an empty one where none was saved.
func (d *Desk) named(ctx context.Context, names []string) ([]Record, error) {
	rows, err := db.New(d.pool).RecordsByName(ctx, names)
	if err != nil {
		return nil, err
	}
	found, err := d.recordsOf(ctx, rows)
	byName := postgres.Index(found, Record.Name)
	return postgres.Map(names, func(name string) Record {
		r := byName[name]
		r.Of = ObjectNamed(name)
		return r
	}), err
}

func (d *Desk) recordsOf(ctx context.Context, rows []db.Record) ([]Record, error) {
	var ids []int64
	for _, row := range rows {
		ids = append(ids, row.Subjects...)
	}
	subjects, err := d.subjects(ctx, ids)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.Record) (r Record, err error) {
		r = Record{
			ID: row.ID, Of: ObjectNamed(row.Name), State: State(row.State), Version: row.Version,
			CreatedAt: row.CreatedAt, ChangedAt: row.ChangedAt, dismissed: row.Dismissed,
		}
		r.Content, err = subjects.content(row.Statements, row.Subjects)
		return r, err
	})
}

func (known subjectsByID) content(statements []byte, subjects []int64) (c Content, err error) {
	for _, id := range subjects {
		c.Subjects = append(c.Subjects, known[id])
	}
	err = json.Unmarshal(statements, &c.Statements)
	return c, err
}
