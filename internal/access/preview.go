package access

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access/db"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// GrantBlockedPreview makes a preview grant that also opens what one takedown
// blocks. The takedown's history keeps who asked and why.
func (d *Desk) GrantBlockedPreview(
	ctx context.Context, by accounts.User, session accounts.Session, id int64, in Justification,
) (grant string, err error) {
	defer fault.Wrap(&err, "grant a preview behind takedown %d", id)
	t, err := d.Takedown(ctx, id)
	if err := cmp.Or(by.May(accounts.SeeBlocked), err, fault.Check(in).Err()); err != nil {
		return "", err
	}
	if grant, err = d.accounts.GrantPreview(ctx, session); err != nil {
		return "", err
	}
	return grant, pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		err := db.New(tx).InsertBlockedPreview(ctx, db.InsertBlockedPreviewParams{
			TokenHash: secret.Hash(grant), TakedownID: id, UserID: by.ID,
		})
		if err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.entry(by.Actor(), "takedown.preview", t, in.fields()))
	})
}

// ShowBlocked reports whether a grant opens a blocked capture. It says yes only
// once the history of each takedown that blocks it holds who saw what.
func (d *Desk) ShowBlocked(
	ctx context.Context, grant string, c Capture, decision Decision,
) (shown bool, err error) {
	defer fault.Wrap(&err, "check a preview behind a takedown")
	if holds, err := d.accounts.PreviewHolds(ctx, grant); err != nil || !holds {
		return false, err
	}
	preview, err := db.New(d.pool).BlockedPreview(ctx, secret.Hash(grant))
	granted := func(t Takedown) bool { return t.ID == preview.TakedownID }
	opens := slices.ContainsFunc(decision.Takedowns, granted)
	if errors.Is(err, pgx.ErrNoRows) || err == nil && !opens {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	user, err := d.accounts.User(ctx, preview.UserID)
	if err != nil || !user.Can(accounts.SeeBlocked) {
		return false, err
	}
	seen := audit.Fields{{"url", c.URL.String()}, {"captured", c.At.UTC().Format(time.RFC3339)}}
	entries := postgres.Map(decision.Takedowns, func(t Takedown) audit.Entry {
		return d.entry(user.Actor(), "takedown.view", t, seen)
	})
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		return audit.Write(ctx, tx, entries...)
	})
	return err == nil, err
}
