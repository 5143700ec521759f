package access_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// visit is a user who is signed in, and looks behind a takedown of a.cz.
type visit struct {
	fixture
	user     accounts.User
	session  accounts.Session
	takedown int64
}

func setupVisit(t *testing.T, role accounts.Role) visit {
	f := setup(t)
	user := f.User(role)
	credentials := accounts.Credentials{Name: user.Name, Password: apptest.Password}
	session, err := f.Accounts.SignIn(t.Context(), credentials)
	require.NoError(t, err)
	return visit{f, user, session, f.TakeDown(access.Order{URL: "a.cz"})}
}

func (v visit) ask(in access.Justification) (string, error) {
	return v.Access.GrantBlockedPreview(v.t.Context(), v.user, v.session, v.takedown, in)
}

func (v visit) grant() string {
	grant, err := v.ask(because())
	require.NoError(v.t, err)
	return grant
}

func (v visit) sees(grant, address string) bool {
	c, decision := v.capture(address, longAgo), v.decide(address, longAgo)
	shown, err := v.Access.ShowBlocked(v.t.Context(), grant, c, decision)
	require.NoError(v.t, err)
	return shown
}

func TestTheHistoryKeepsWhoSawABlockedCaptureAndWhy(t *testing.T) {
	v := setupVisit(t, accounts.Curator)
	require.True(t, v.sees(v.grant(), home+"x"))
	require.Equal(t,
		[]string{"takedown.view", "takedown.preview", "takedown.add"}, v.actions(v.takedown))
	entries := v.Entries(access.Takedown{ID: v.takedown}.Object())
	assert.Equal(t, v.user.Actor(), entries[0].By)
	assert.Equal(t, []audit.Change{
		{Field: "url", To: home + "x"}, {Field: "captured", To: "2001-09-03T10:00:00Z"},
	}, entries[0].Changes)
	assert.Equal(t, []audit.Change{{Field: "reason", To: because().Reason}}, entries[1].Changes)
}

func TestOnlyTheGrantForItsTakedownShowsABlockedCapture(t *testing.T) {
	v := setupVisit(t, accounts.Curator)
	other := v.TakeDown(access.Order{URL: "b.cz"})
	ordinary, err := v.Accounts.GrantPreview(t.Context(), v.session)
	require.NoError(t, err)
	for _, grant := range []string{v.grant(), ordinary, "unknown", ""} {
		assert.False(t, v.sees(grant, "http://b.cz/"), grant)
	}
	assert.Equal(t, []string{"takedown.add"}, v.actions(other))
}

func TestAViewIsKeptByEveryTakedownThatBlocksTheCapture(t *testing.T) {
	v := setupVisit(t, accounts.Curator)
	other := v.TakeDown(access.Order{URL: "a.cz/x"})
	require.True(t, v.sees(v.grant(), home+"x"))
	assert.Contains(t, v.actions(v.takedown), "takedown.view")
	assert.Contains(t, v.actions(other), "takedown.view")
}

func TestAPreviewBehindATakedownNeedsTheRoleAndAReason(t *testing.T) {
	v := setupVisit(t, accounts.Viewer)
	_, err := v.ask(because())
	require.ErrorIs(t, err, fault.ErrForbidden)
	v.user = v.Admin
	_, err = v.ask(access.Justification{})
	assert.Equal(t, map[string]string{"reason": "required"}, apptest.Problems(t, err))
	assert.Equal(t, []string{"takedown.add"}, v.actions(v.takedown))
}

func TestAPreviewBehindATakedownEnds(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(visit){
		"in time": func(v visit) { v.Clock.Advance(accounts.GrantLife) },
		"with the session": func(v visit) {
			require.NoError(v.t, v.Accounts.SignOut(v.t.Context(), v.session))
		},
		"with the role": func(v visit) {
			in := accounts.Details{
				Name: v.user.Name, Roles: []accounts.Role{accounts.Viewer}, Version: v.user.Version,
			}
			require.NoError(v.t, v.Accounts.Edit(v.t.Context(), v.Admin, v.user.ID, in))
		},
	} {
		t.Run(name, func(t *testing.T) {
			v := setupVisit(t, accounts.Curator)
			grant := v.grant()
			require.True(t, v.sees(grant, home))
			end(v)
			assert.False(t, v.sees(grant, home))
		})
	}
}
