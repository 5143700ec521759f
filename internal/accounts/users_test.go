package accounts_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

func TestTheSetupLinkMakesOneAdministratorOnly(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	var made atomic.Int32
	var joins sync.WaitGroup
	links := make([]accounts.Link, 4)
	for i := range links {
		link, needed, err := e.Accounts.SetupLink(t.Context())
		require.NoError(t, err)
		require.True(t, needed)
		links[i] = link
	}
	for i, link := range links {
		joins.Go(func() {
			in := accounts.Joining{Name: fmt.Sprint("first", i), Password: apptest.Password}
			if _, err := e.Accounts.Join(t.Context(), link.Token, in); err == nil {
				made.Add(1)
			} else {
				assert.ErrorIs(t, err, fault.ErrNotFound)
			}
		})
	}
	joins.Wait()
	assert.EqualValues(t, 1, made.Load())
	_, needed, err := e.Accounts.SetupLink(t.Context())
	require.NoError(t, err)
	assert.False(t, needed)
}

func TestTheSetupLinkDiesWhenACommandAddsAnAdministrator(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	link, _, err := e.Accounts.SetupLink(t.Context())
	require.NoError(t, err)
	e.User(accounts.Administrator)
	_, err = e.Accounts.LinkOwner(t.Context(), link.Token)
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestAnInvitationWorksOnceAndSurvivesABadPassword(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	details := accounts.Details{Name: "Kurátor", Roles: []accounts.Role{accounts.Curator}}
	link, err := e.Accounts.Invite(t.Context(), e.Admin, details)
	require.NoError(t, err)
	e.Clock.Advance(6 * 24 * time.Hour)

	_, err = e.Accounts.Join(t.Context(), link.Token, accounts.Joining{Password: "short"})
	assert.Equal(t, map[string]string{"password": "too_short"}, apptest.Problems(t, err))
	in := accounts.Joining{Name: "someone-else", Password: apptest.Password}
	session, err := e.Accounts.Join(t.Context(), link.Token, in)
	require.NoError(t, err)
	u, err := e.Accounts.SessionUser(t.Context(), session)
	require.NoError(t, err)
	assert.Equal(t, "kurátor", u.Name)
	assert.Equal(t, details.Roles, u.Roles)

	_, err = e.Accounts.Join(t.Context(), link.Token, in)
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestAResetLinkIsVoidedByTheNextAndExpiresInADay(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	u := e.User(accounts.Viewer)
	first, err := e.Accounts.ResetLink(t.Context(), e.Admin, u.ID)
	require.NoError(t, err)
	second, err := e.Accounts.ResetLink(t.Context(), e.Admin, u.ID)
	require.NoError(t, err)

	_, err = e.Accounts.LinkOwner(t.Context(), first.Token)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	owner, err := e.Accounts.LinkOwner(t.Context(), second.Token)
	require.NoError(t, err)
	assert.Equal(t, u.ID, owner.ID)
	e.Clock.Advance(24 * time.Hour)
	_, err = e.Accounts.LinkOwner(t.Context(), second.Token)
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestDisablingAnAccountEndsItsSessionsAndLinksForGood(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	u := e.User(accounts.Curator)
	session := sessionOf(e, t, u)
	link, err := e.Accounts.ResetLink(t.Context(), e.Admin, u.ID)
	require.NoError(t, err)
	details := u.Details()
	for _, disabled := range []bool{true, false} {
		details.Disabled = disabled
		require.NoError(t, e.Accounts.Edit(t.Context(), e.Admin, u.ID, details))
		details.Version++
	}
	_, err = e.Accounts.SessionUser(t.Context(), session)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	_, err = e.Accounts.LinkOwner(t.Context(), link.Token)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	assert.Equal(t, []audit.Change{{Field: "active", From: "false", To: "true"}},
		e.Entries(u.Object())[0].Changes)
}

func TestTwoAdministratorsCannotDemoteEachOther(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	pair := []accounts.User{e.User(accounts.Administrator), e.User(accounts.Administrator)}
	var demotions errgroup.Group
	for i, by := range pair {
		details := pair[1-i].Details()
		details.Roles = []accounts.Role{accounts.Viewer}
		demotions.Go(func() error { return e.Accounts.Edit(t.Context(), by, pair[1-i].ID, details) })
	}
	problems := apptest.Problems(t, demotions.Wait())
	assert.Equal(t, map[string]string{"roles": "last_administrator"}, problems)
}

func TestBadDetailsAreRefusedByField(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	taken := e.User(accounts.Viewer)
	for field, details := range map[string]accounts.Details{
		"name":      {Name: strings.ToUpper(taken.Name), Roles: taken.Roles},
		"roles":     {Name: "a", Roles: []accounts.Role{"wizard"}},
		"email":     {Name: "b", Email: "nowhere", Roles: taken.Roles},
		"full_name": {Name: "c", FullName: "@system", Roles: taken.Roles},
	} {
		_, err := e.Accounts.Invite(t.Context(), e.Admin, details)
		assert.Equal(t, []string{field}, slices.Collect(maps.Keys(apptest.Problems(t, err))))
	}
	_, err := e.Accounts.Invite(t.Context(), taken, accounts.Details{Name: "d", Roles: taken.Roles})
	assert.ErrorIs(t, err, fault.ErrForbidden)
}
