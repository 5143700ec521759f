package accounts

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// TokenPrefix starts the secret of every token, so that a leaked one is known for what it is.
const TokenPrefix = "waadmin_"

// Token lets a program act as a user, with the roles that the user has at that moment.
type Token struct {
	ID        int64
	Name      string
	CreatedAt time.Time
	// ExpiresAt is nil for a token that lasts until it is revoked.
	ExpiresAt *time.Time
	// UsedAt is right to a minute, and nil before the first use.
	UsedAt  *time.Time
	Expired bool
	// Secret is known only when the token is made.
	Secret string
}

func (d *Desk) tokenOf(row db.ApiToken) Token {
	return Token{
		ID: row.ID, Name: row.Name, CreatedAt: row.CreatedAt, ExpiresAt: row.ExpiresAt,
		UsedAt: row.UsedAt, Expired: row.ExpiresAt != nil && !row.ExpiresAt.After(d.clock.Now()),
	}
}

func (d *Desk) tokenEntry(by audit.Actor, action string, owner User, row db.ApiToken) audit.Entry {
	e := d.entry(User{}, action, owner, []audit.Change{{Field: "token", To: row.Name}})
	e.By = by
	return e
}

// mayKeepTokensOf lets users at their own tokens, and administrators at anyone's.
func (u User) mayKeepTokensOf(userID int64) error {
	if u.ID == userID {
		return u.May(View)
	}
	return u.May(ManageAccounts)
}

// Tokens lists a user's tokens, newest first.
func (d *Desk) Tokens(ctx context.Context, by User, userID int64) (_ []Token, err error) {
	defer fault.Wrap(&err, "list tokens of user %d", userID)
	if err := by.mayKeepTokensOf(userID); err != nil {
		return nil, err
	}
	rows, err := db.New(d.pool).TokensOf(ctx, userID)
	return postgres.Map(rows, d.tokenOf), err
}

// TokenUser finds whose token it is. One that is unknown, expired or revoked, or whose
// user is disabled, gives fault.ErrNotFound.
func (d *Desk) TokenUser(ctx context.Context, token string) (_ User, err error) {
	defer fault.Wrap(&err, "find token")
	q, now := db.New(d.pool), d.clock.Now()
	row, err := postgres.Found(q.UserByToken(ctx, db.UserByTokenParams{
		TokenHash: secret.Hash(token), Now: now,
	}))
	// A busy script would otherwise make a write of every read.
	if err == nil && now.Sub(postgres.Value(row.UsedAt)) >= time.Minute {
		err = q.NoteTokenUse(ctx, db.NoteTokenUseParams{ID: row.TokenID, Now: now})
	}
	if err != nil {
		return User{}, err
	}
	return userOf(row.User), nil
}
