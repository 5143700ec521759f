package accounts

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// How long a session and a preview grant last.
const (
	SessionLife = 7 * 24 * time.Hour
	GrantLife   = time.Hour
	// A change of groups shows only at a sign-in, so there is one each day.
	externalSessionLife = 12 * time.Hour
)

// Session is the secret token of a signed-in browser.
type Session string

func (d *Desk) startSession(
	ctx context.Context, q *db.Queries, userID int64, life time.Duration,
) (Session, error) {
	token := rand.Text()
	return Session(token), q.InsertSession(ctx, db.InsertSessionParams{
		TokenHash: secret.Hash(token), UserID: userID, ExpiresAt: d.clock.Now().Add(life),
	})
}

// SessionUser finds whose session it is.
func (d *Desk) SessionUser(ctx context.Context, s Session) (_ User, err error) {
	defer fault.Wrap(&err, "find session")
	row, err := postgres.Found(db.New(d.pool).UserBySession(ctx, db.UserBySessionParams{
		TokenHash: secret.Hash(string(s)), Now: d.clock.Now(),
	}))
	return userOf(row), err
}

// SignOut ends a session and its previews.
func (d *Desk) SignOut(ctx context.Context, s Session) (err error) {
	defer fault.Wrap(&err, "sign out")
	return db.New(d.pool).DeleteSession(ctx, secret.Hash(string(s)))
}

// GrantPreview makes a token that opens reading-room captures and does nothing
// else. Archived pages are hostile, so their site never accepts a session.
func (d *Desk) GrantPreview(ctx context.Context, s Session) (token string, err error) {
	defer fault.Wrap(&err, "grant preview")
	token = rand.Text()
	return token, db.New(d.pool).InsertGrant(ctx, db.InsertGrantParams{
		TokenHash:   secret.Hash(token),
		SessionHash: secret.Hash(string(s)),
		ExpiresAt:   d.clock.Now().Add(GrantLife),
	})
}

// PreviewHolds reports whether the token is a grant that is still good.
func (d *Desk) PreviewHolds(ctx context.Context, token string) (_ bool, err error) {
	defer fault.Wrap(&err, "check preview grant")
	return db.New(d.pool).GrantHolds(ctx, db.GrantHoldsParams{
		TokenHash: secret.Hash(token), Now: d.clock.Now(),
	})
}
