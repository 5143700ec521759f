package accounts_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

func actions(e *apptest.Env, u accounts.User) []string {
	return postgres.Map(e.Entries(u.Object()), func(entry audit.Entry) string { return entry.Action })
}

func edit(t *testing.T, e *apptest.Env, id int64, change func(*accounts.Details)) {
	t.Helper()
	u, err := e.Accounts.User(t.Context(), id)
	require.NoError(t, err)
	details := u.Details()
	change(&details)
	require.NoError(t, e.Accounts.Edit(t.Context(), e.Admin, id, details))
}

func TestATokenActsAsItsUserUntilItExpiresOrIsRevoked(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	u := e.User(accounts.Curator)
	create := func(life string) accounts.Token {
		token, err := e.Accounts.CreateToken(ctx, u, u.ID, accounts.TokenDetails{Name: "a", Life: life})
		require.NoError(t, err)
		return token
	}
	works := func(secret string) bool {
		_, err := e.Accounts.TokenUser(ctx, secret)
		require.True(t, err == nil || assert.ErrorIs(t, err, fault.ErrNotFound))
		return err == nil
	}
	brief, revoked, lasting := create("2d"), create("never"), create("")
	assert.False(t, works(""))
	assert.False(t, works(lasting.Secret+"x"))

	edit(t, e, u.ID, func(in *accounts.Details) { in.Roles = []accounts.Role{accounts.Viewer} })
	found, err := e.Accounts.TokenUser(ctx, brief.Secret)
	require.NoError(t, err)
	assert.Equal(t, []accounts.Role{accounts.Viewer}, found.Roles)

	require.NoError(t, e.Accounts.RevokeToken(ctx, u, u.ID, revoked.ID))
	assert.False(t, works(revoked.Secret))
	e.Clock.Advance(48*time.Hour - time.Second)
	lastUse := e.Clock.Now()
	assert.True(t, works(brief.Secret))
	e.Clock.Advance(time.Second)
	assert.False(t, works(brief.Secret))

	tokens, err := e.Accounts.Tokens(ctx, u, u.ID)
	require.NoError(t, err)
	require.Len(t, tokens, 2)
	assert.Nil(t, tokens[0].UsedAt)
	assert.True(t, tokens[1].Expired && tokens[1].UsedAt.Equal(lastUse))
	var stored string
	const all = "SELECT (SELECT json_agg(t) FROM api_tokens t)::text || json_agg(h) FROM history h"
	require.NoError(t, e.Config.Pool.QueryRow(ctx, all).Scan(&stored))
	assert.NotContains(t, stored, lasting.Secret)

	assert.True(t, works(lasting.Secret))
	edit(t, e, u.ID, func(in *accounts.Details) { in.Disabled = true })
	_, err = e.Accounts.CreateToken(ctx, e.Admin, u.ID, accounts.TokenDetails{Name: "a"})
	assert.Equal(t, map[string]string{"": "account_disabled"}, apptest.Problems(t, err))
	edit(t, e, u.ID, func(in *accounts.Details) { in.Disabled = false })
	assert.False(t, works(lasting.Secret), "enabling the account revives no token")
	assert.Subset(t, actions(e, u), []string{"token.create", "token.revoke"})
}

func TestOnlyItsUserAndAdministratorsKeepAToken(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	u, other := e.User(accounts.Viewer), e.User(accounts.Operator)
	details := accounts.TokenDetails{Name: "catalogue"}
	token, err := e.Accounts.CreateToken(ctx, u, u.ID, details)
	require.NoError(t, err)

	_, err = e.Accounts.CreateToken(ctx, other, u.ID, details)
	assert.ErrorIs(t, err, fault.ErrForbidden)
	_, err = e.Accounts.Tokens(ctx, other, u.ID)
	assert.ErrorIs(t, err, fault.ErrForbidden)
	assert.ErrorIs(t, e.Accounts.RevokeToken(ctx, other, u.ID, token.ID), fault.ErrForbidden)
	assert.ErrorIs(t, e.Accounts.RevokeToken(ctx, other, other.ID, token.ID), fault.ErrNotFound)
	assert.NoError(t, e.Accounts.RevokeToken(ctx, e.Admin, u.ID, token.ID))

	for _, life := range []string{"0d", "-1h", "3651d", "99999999999d", "soon", "d"} {
		_, err := e.Accounts.CreateToken(ctx, u, u.ID, accounts.TokenDetails{Life: life})
		want := map[string]string{"name": "required", "life": "token_life"}
		assert.Equal(t, want, apptest.Problems(t, err), life)
	}
}
