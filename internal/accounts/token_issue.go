package accounts

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts/db"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

const (
	maxTokens    = 100
	maxTokenDays = 3650
	day          = 24 * time.Hour
)

// TokenDetails are what is said of a new token.
type TokenDetails struct {
	Name string `form:"name" validate:"required,line,max=100"`
	// Life is such as "90d" or "12h". Empty or "never" lasts until it is revoked.
	Life string `form:"life"`
}

// check lists what is wrong with the details, and gives the token's end.
func (in TokenDetails) check(now time.Time) (*time.Time, error) {
	problems := fault.Check(in)
	if in.Life == "" || in.Life == "never" {
		return nil, problems.Err()
	}
	life, _ := time.ParseDuration(in.Life)
	if count, inDays := strings.CutSuffix(in.Life, "d"); inDays {
		days, _ := strconv.ParseUint(count, 10, 16)
		life = time.Duration(days) * day
	}
	if life <= 0 || life > maxTokenDays*day {
		problems.Add("life", "token_life", maxTokenDays)
	}
	return new(now.Add(life)), problems.Err()
}

// CreateToken makes a token for a user. Only its hash is kept.
func (d *Desk) CreateToken(
	ctx context.Context, by User, userID int64, in TokenDetails,
) (t Token, err error) {
	defer fault.Wrap(&err, "make a token for user %d", userID)
	if err := by.mayKeepTokensOf(userID); err != nil {
		return Token{}, err
	}
	now, text := d.clock.Now(), TokenPrefix+rand.Text()
	end, err := in.check(now)
	if err != nil {
		return Token{}, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		owner, err := roomForToken(ctx, q, userID)
		if err != nil {
			return err
		}
		row, err := q.InsertToken(ctx, db.InsertTokenParams{
			TokenHash: secret.Hash(text), UserID: userID, Name: in.Name, CreatedAt: now, ExpiresAt: end,
		})
		if err != nil {
			return err
		}
		t = d.tokenOf(row)
		t.Secret = text
		return audit.Write(ctx, tx, d.tokenEntry(by.Actor(), "token.create", owner, row))
	})
	return t, err
}

// roomForToken locks the user, so that no token slips past their disabling.
func roomForToken(ctx context.Context, q *db.Queries, userID int64) (User, error) {
	row, err := postgres.Found(q.LockUser(ctx, userID))
	if err != nil {
		return User{}, err
	}
	if row.Disabled {
		return User{}, fault.Field(fault.Whole, "account_disabled")
	}
	tokens, err := q.TokensOf(ctx, userID)
	if len(tokens) >= maxTokens {
		err = fault.Field(fault.Whole, "too_many_tokens", maxTokens)
	}
	return userOf(row), err
}

// RevokeToken ends one of a user's tokens at once.
func (d *Desk) RevokeToken(ctx context.Context, by User, userID, id int64) (err error) {
	defer fault.Wrap(&err, "revoke token %d of user %d", id, userID)
	if err := by.mayKeepTokensOf(userID); err != nil {
		return err
	}
	owner, err := d.User(ctx, userID)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		row, err := postgres.Found(
			db.New(tx).DeleteToken(ctx, db.DeleteTokenParams{ID: id, UserID: userID}))
		if err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.tokenEntry(by.Actor(), "token.revoke", owner, row))
	})
}

// shutOut ends a user's sessions, link and tokens for good.
func (d *Desk) shutOut(ctx context.Context, tx pgx.Tx, by audit.Actor, u User) error {
	q := db.New(tx)
	if err := revokeAll(ctx, q, u.ID); err != nil {
		return err
	}
	rows, err := q.DeleteTokensOf(ctx, u.ID)
	if err != nil {
		return err
	}
	return audit.Write(ctx, tx, postgres.Map(rows, func(row db.ApiToken) audit.Entry {
		return d.tokenEntry(by, "token.revoke", u, row)
	})...)
}
