package resources

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// View is a filter that was saved under a name.
type View struct {
	ID, UserID int64
	Name       string
	// Query is the filter's Values, encoded.
	Query  string
	Shared bool
}

// ViewName is what a user fills in to save a view.
type ViewName struct {
	Name   string `form:"name" validate:"required,line,max=100"`
	Shared bool   `form:"shared"`
}

// SaveView keeps a filter for the user. It replaces their view of that name.
func (d *Desk) SaveView(ctx context.Context, by accounts.User, in ViewName, f Filter) (err error) {
	defer fault.Wrap(&err, "save view %q", in.Name)
	if err := by.May(accounts.View); err != nil {
		return err
	}
	if in.Shared {
		if err := by.May(accounts.Comment); err != nil {
			return err
		}
	}
	if err := fault.Check(in).Err(); err != nil {
		return err
	}
	return db.New(d.pool).PutView(ctx, db.PutViewParams{
		UserID: by.ID, Name: in.Name, Query: f.Values().Encode(), Shared: in.Shared,
	})
}

// Views lists the user's own views and the shared ones, by name.
func (d *Desk) Views(ctx context.Context, of accounts.User) (_ []View, err error) {
	defer fault.Wrap(&err, "list views")
	rows, err := db.New(d.pool).Views(ctx, of.ID)
	return postgres.Map(rows, func(row db.SavedView) View { return View(row) }), err
}

// RemoveView drops one of the user's views. An administrator may drop any shared one.
func (d *Desk) RemoveView(ctx context.Context, by accounts.User, id int64) (err error) {
	defer fault.Wrap(&err, "remove view %d", id)
	_, err = postgres.Found(db.New(d.pool).DeleteView(ctx, db.DeleteViewParams{
		ID: id, UserID: by.ID, AnyShared: by.Can(accounts.Configure),
	}))
	if postgres.Clashes(err) {
		return fault.ErrInUse
	}
	return err
}
