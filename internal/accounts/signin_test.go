package accounts_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/fault"
)

func attempt(e *apptest.Env, t *testing.T, name, password, from string) (accounts.Session, error) {
	t.Helper()
	return e.Accounts.SignIn(
		t.Context(), accounts.Credentials{Name: name, Password: password, From: from},
	)
}

func sessionOf(e *apptest.Env, t *testing.T, u accounts.User) accounts.Session {
	t.Helper()
	session, err := attempt(e, t, u.Name, apptest.Password, "192.0.2.1")
	require.NoError(t, err)
	return session
}

func TestASessionNamesItsUserUntilItExpires(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	u := e.User(accounts.Cataloguer, accounts.Curator)
	session, err := attempt(e, t, " "+strings.ToUpper(u.Name), apptest.Password, "192.0.2.1")
	require.NoError(t, err)

	e.Clock.Advance(accounts.SessionLife - time.Second)
	found, err := e.Accounts.SessionUser(t.Context(), session)
	require.NoError(t, err)
	assert.Equal(t, []accounts.Role{accounts.Curator, accounts.Cataloguer}, found.Roles)

	e.Clock.Advance(time.Second)
	_, err = e.Accounts.SessionUser(t.Context(), session)
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestEveryRefusalOfASignInReadsTheSame(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	active, disabled := e.User(accounts.Viewer), e.User(accounts.Viewer)
	details := disabled.Details()
	details.Disabled = true
	require.NoError(t, e.Accounts.Edit(t.Context(), e.Admin, disabled.ID, details))
	_, err := e.Accounts.Invite(
		t.Context(), e.Admin, accounts.Details{Name: "invited", Roles: active.Roles},
	)
	require.NoError(t, err)

	for name, password := range map[string]string{
		active.Name: "wrong", disabled.Name: apptest.Password, "invited": "", "nobody\x00\xff": "x",
	} {
		_, err := attempt(e, t, name, password, "192.0.2.1")
		assert.Equal(t, map[string]string{"password": "wrong_credentials"}, apptest.Problems(t, err))
	}
}

func TestGuessesSentSideBySideAreThrottledForAQuarterOfAnHour(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	u := e.User(accounts.Viewer)
	var tried atomic.Int32
	var guesses sync.WaitGroup
	for range 12 {
		guesses.Go(func() {
			_, err := attempt(e, t, u.Name, "wrong", "192.0.2.1")
			if !errors.Is(
				err, fault.ErrThrottled,
			) {
				tried.Add(1)
			}
		})
	}
	guesses.Wait()
	assert.EqualValues(t, 5, tried.Load())

	_, err := attempt(e, t, u.Name, apptest.Password, "192.0.2.1")
	assert.ErrorIs(t, err, fault.ErrThrottled)
	_, err = attempt(e, t, u.Name, apptest.Password, "192.0.2.2")
	assert.NoError(t, err, "a stranger's guesses do not lock the owner out")

	e.Clock.Advance(accounts.ThrottleWindow)
	_, err = attempt(e, t, u.Name, apptest.Password, "192.0.2.1")
	assert.NoError(t, err)
}

func TestAnIPv6NetworkCountsAsOneGuesser(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	var err error
	for i := range 6 {
		_, err = attempt(e, t, "anyone", "wrong", fmt.Sprint("2001:db8::", i+1))
	}
	assert.ErrorIs(t, err, fault.ErrThrottled)
}

func TestTheDatabaseHoldsNoSecretInTheClear(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	u := e.User(accounts.Viewer)
	session := sessionOf(e, t, u)
	link, err := e.Accounts.ResetLink(t.Context(), e.Admin, u.ID)
	require.NoError(t, err)

	var stored string
	require.NoError(t, e.Config.Pool.QueryRow(t.Context(), `SELECT concat(
		(SELECT password_hash FROM users), (SELECT encode(token_hash, 'escape') FROM sessions),
		(SELECT encode(token_hash, 'escape') FROM one_time_links),
		(SELECT json_agg(history) FROM history))`).Scan(&stored))
	assert.Regexp(t, `^\$argon2id\$v=19\$m=19456,t=2,p=1\$`, stored)
	for _, secret := range []string{apptest.Password, string(session), link.Token} {
		assert.NotContains(t, stored, secret)
	}
}

func TestChangingThePasswordEndsTheOtherSessions(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	u := e.User(accounts.Viewer)
	old := sessionOf(e, t, u)
	change := accounts.PasswordChange{Current: "wrong", Password: "žluťoučký kůň"}
	_, err := e.Accounts.ChangePassword(t.Context(), u, change)
	assert.Equal(t, map[string]string{"current_password": "wrong_password"}, apptest.Problems(t, err))

	change.Current = apptest.Password
	fresh, err := e.Accounts.ChangePassword(t.Context(), u, change)
	require.NoError(t, err)
	_, err = e.Accounts.SessionUser(t.Context(), old)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	_, err = e.Accounts.SessionUser(t.Context(), fresh)
	assert.NoError(t, err)
	decomposed := strings.Replace(change.Password, "ž", "z\u030c", 1)
	_, err = attempt(e, t, u.Name, decomposed, "192.0.2.1")
	assert.NoError(t, err)
}

func TestAPreviewEndsAfterAnHourOrWithItsSession(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	session := sessionOf(e, t, e.User(accounts.Viewer))
	grant := func() string {
		token, err := e.Accounts.GrantPreview(t.Context(), session)
		require.NoError(t, err)
		return token
	}
	holds := func(token string) bool {
		ok, err := e.Accounts.PreviewHolds(t.Context(), token)
		require.NoError(t, err)
		return ok
	}
	first := grant()
	assert.True(t, holds(first))
	assert.False(t, holds(string(session)), "a session is no grant")
	_, err := e.Accounts.SessionUser(t.Context(), accounts.Session(first))
	assert.ErrorIs(t, err, fault.ErrNotFound, "a grant is no session")

	e.Clock.Advance(accounts.GrantLife)
	second := grant()
	assert.False(t, holds(first))
	require.NoError(t, e.Accounts.SignOut(t.Context(), session))
	assert.False(t, holds(second))
}
