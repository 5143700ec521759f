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
)

func identity(subject, name string, roles ...accounts.Role) accounts.Identity {
	return accounts.Identity{Issuer: "https://id.example", Subject: subject, Name: name, Roles: roles}
}

func signInAs(
	t *testing.T, e *apptest.Env, id accounts.Identity, link string,
) (accounts.User, accounts.Session) {
	t.Helper()
	session, err := e.Accounts.SignInAs(t.Context(), id, link)
	require.NoError(t, err)
	u, err := e.Accounts.SessionUser(t.Context(), session)
	require.NoError(t, err)
	return u, session
}

func TestAnExternalAccountFollowsItsGroupsAtEachSignIn(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	refusal := func(id accounts.Identity) error {
		_, err := e.Accounts.SignInAs(ctx, id, "")
		return err
	}
	assert.ErrorIs(t, refusal(identity("1", "keeper")), accounts.ErrNoRole)
	first, _ := signInAs(t, e, identity("1", "Keeper", accounts.Administrator), "")
	assert.True(t, first.External && !first.Invited && first.Name == "keeper")
	_, needed, err := e.Accounts.SetupLink(ctx)
	require.NoError(t, err)
	assert.False(t, needed)

	u, session := signInAs(t, e, identity("1", "renamed", accounts.Viewer), "")
	assert.Equal(t, first.ID, u.ID)
	assert.Equal(t, []accounts.Role{accounts.Viewer}, u.Roles)
	assert.Equal(t, audit.Provider, e.Entries(u.Object())[0].By.Name)

	token := e.Token(u)
	assert.ErrorIs(t, refusal(identity("1", "keeper")), accounts.ErrNoRole)
	_, fresh := signInAs(t, e, identity("1", "keeper", accounts.Curator), "")
	_, err = e.Accounts.SessionUser(ctx, session)
	assert.ErrorIs(t, err, fault.ErrNotFound, "the loss of all groups ends sessions")
	_, err = e.Accounts.TokenUser(ctx, token)
	assert.ErrorIs(t, err, fault.ErrNotFound, "and tokens")
	e.Clock.Advance(12 * time.Hour)
	_, err = e.Accounts.SessionUser(ctx, fresh)
	assert.ErrorIs(t, err, fault.ErrNotFound)

	edit(t, e, u.ID, func(in *accounts.Details) { in.Disabled = true })
	assert.ErrorIs(t, refusal(identity("1", "keeper")), accounts.ErrDisabled)
	assert.ErrorIs(t, refusal(identity("1", "keeper", accounts.Curator)), accounts.ErrDisabled)

	odd := identity("2", "no name\x00", accounts.Viewer)
	odd.FullName, odd.Email = audit.System, "nothing like mail"
	u, _ = signInAs(t, e, odd, "")
	assert.Regexp(t, `^user-\w{8}$`, u.DisplayName()+u.Email)
}

func TestOnlyAOneTimeLinkHandsAnAccountToTheProvider(t *testing.T) {
	t.Parallel()
	e, ctx := apptest.New(t), t.Context()
	local := e.User(accounts.Curator)
	edit(t, e, local.ID, func(in *accounts.Details) { in.Email = "desk@library.example" })
	password := accounts.Credentials{Name: local.Name, Password: apptest.Password}
	link := func() string {
		link, err := e.Accounts.ResetLink(ctx, e.Admin, local.ID)
		require.NoError(t, err)
		return link.Token
	}

	owner := identity("1", local.Name, accounts.Cataloguer)
	_, err := e.Accounts.SignInAs(ctx, owner, "")
	assert.ErrorIs(t, err, accounts.ErrNameTaken)
	stranger := identity("2", "stranger", accounts.Viewer)
	stranger.Email = "desk@library.example"
	other, _ := signInAs(t, e, stranger, "")
	assert.NotEqual(t, local.ID, other.ID)
	namesake := stranger
	namesake.Issuer = "https://other.example"
	_, err = e.Accounts.SignInAs(ctx, namesake, "")
	assert.ErrorIs(t, err, accounts.ErrNameTaken)

	once, token := link(), e.Token(local)
	_, err = e.Accounts.SignInAs(ctx, stranger, once)
	assert.ErrorIs(t, err, accounts.ErrIdentityTaken)
	_, err = e.Accounts.SignIn(ctx, password)
	require.NoError(t, err)

	u, _ := signInAs(t, e, owner, once)
	assert.True(t, u.ID == local.ID && u.Has(accounts.Cataloguer) && !u.Has(accounts.Curator))
	assert.Contains(t, actions(e, u), "user.connect")
	_, err = e.Accounts.TokenUser(ctx, token)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	_, err = e.Accounts.SignInAs(ctx, identity("3", "late", accounts.Viewer), once)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	_, err = e.Accounts.SignIn(ctx, password)
	assert.Equal(t, "wrong_credentials", apptest.Problems(t, err)["password"])

	_, err = e.Accounts.Join(ctx, link(), accounts.Joining{Password: apptest.Password})
	require.NoError(t, err)
	_, err = e.Accounts.SignInAs(ctx, owner, "")
	assert.ErrorIs(t, err, accounts.ErrNameTaken, "a password takes the account back")
}
