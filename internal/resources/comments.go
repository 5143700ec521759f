package resources

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Comment is a remark of a member of staff on a resource.
type Comment struct {
	ID   int64
	By   audit.Actor
	At   time.Time
	Text string
}

// Remark is what they fill in.
type Remark struct {
	Text string `form:"text" validate:"required,text,max=5000"`
}

// Comments lists the comments on a resource, the oldest first.
func (d *Desk) Comments(ctx context.Context, id int64) (_ []Comment, err error) {
	defer fault.Wrap(&err, "list comments on resource %d", id)
	rows, err := db.New(d.pool).Comments(ctx, id)
	return postgres.Map(rows, func(row db.CommentsRow) Comment {
		return Comment{row.ID, audit.Actor{ID: row.UserID, Name: row.Author}, row.At, row.Text}
	}), err
}

// Comment adds a comment.
func (d *Desk) Comment(ctx context.Context, by accounts.User, id int64, in Remark) (err error) {
	defer fault.Wrap(&err, "comment on resource %d", id)
	if err := cmp.Or(by.May(accounts.Comment), fault.Check(in).Err()); err != nil {
		return err
	}
	return d.change(ctx, id, func(tx pgx.Tx, r Resource) error {
		err := db.New(tx).InsertComment(ctx, db.InsertCommentParams{
			ResourceID: id, UserID: by.ID, Text: in.Text, At: d.clock.Now(),
		})
		if err != nil {
			return err
		}
		changes := []audit.Change{{Field: "comment", To: in.Text}}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "resource.comment", r, changes))
	})
}

// RemoveComment takes back the user's own comment. The history keeps its text.
func (d *Desk) RemoveComment(ctx context.Context, by accounts.User, id, comment int64) (err error) {
	defer fault.Wrap(&err, "remove comment %d", comment)
	if err := by.May(accounts.Comment); err != nil {
		return err
	}
	return d.change(ctx, id, func(tx pgx.Tx, r Resource) error {
		params := db.DeleteCommentParams{ID: comment, ResourceID: id}
		removed, err := postgres.Found(db.New(tx).DeleteComment(ctx, params))
		if err != nil {
			return err
		}
		if removed.UserID != by.ID {
			return fault.ErrForbidden
		}
		changes := []audit.Change{{Field: "comment", From: removed.Text}}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "resource.uncomment", r, changes))
	})
}
