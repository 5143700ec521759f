package access

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access/db"
	"github.com/waadmin/waadmin/internal/format/acl"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// hiding keeps from readers what one result has captured.
type hiding db.Hiding

func (h hiding) holds(at time.Time) bool {
	return !at.Before(h.FirstAt) && at.Before(h.BeforeAt)
}

func hidingsByKey(ctx context.Context, tx db.DBTX, keys []string) (map[string][]*hiding, error) {
	rows, err := db.New(tx).HidingsByKey(ctx, keys)
	byKey := map[string][]*hiding{}
	for _, row := range rows {
		byKey[row.Key] = append(byKey[row.Key], new(hiding(row)))
	}
	return byKey, err
}

// Hide closes to readers the captures of a result: those in its scope from first to last.
func Hide(
	ctx context.Context, tx pgx.Tx, resultID int64, s weburl.Scope, first, last time.Time,
) error {
	return db.New(tx).Hide(ctx, db.HideParams{
		ResultID: resultID, Key: s.Key(), URL: s.URL, Scope: s.Kind,
		FirstAt: first.Truncate(time.Second), BeforeAt: last.Truncate(time.Second).Add(time.Second),
	})
}

// Unhide undoes Hide.
func Unhide(ctx context.Context, tx pgx.Tx, resultID int64) error {
	return db.New(tx).Unhide(ctx, resultID)
}

func (d *Desk) hiddenBlocks(ctx context.Context) ([]acl.Block, error) {
	rows, err := db.New(d.pool).Hidings(ctx)
	return postgres.Map(rows, func(h db.Hiding) acl.Block {
		return acl.Block{
			Name: fmt.Sprint("result ", h.ResultID), Scope: weburl.Scope{Kind: h.Scope, URL: h.URL},
			From: &h.FirstAt, Before: &h.BeforeAt,
		}
	}), err
}
