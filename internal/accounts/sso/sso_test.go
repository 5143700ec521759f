package sso

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/system/reach"
)

func TestBadSettingsAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	const good = "https://id.example"
	for cause, s := range map[string]Settings{
		"such as":       {Issuer: "id.example"},
		"must use http": {Issuer: "http://id.example"},
		"ID is missing": {Issuer: "http://localhost:1"},
		"nobody could":  {Issuer: good, ClientID: "a"},
		"not GROUP":     {Issuer: good, ClientID: "a", Roles: []string{"curator"}},
		"with a role":   {Issuer: good, ClientID: "a", Roles: []string{"it=boss"}},
		"semicolons":    {Issuer: good, ClientID: "a", Roles: []string{"it=operator,web=curator"}},
	} {
		_, err := New(s, reach.Guard{})
		assert.ErrorContains(t, err, cause)
	}
}

func TestAGuardThatStaysOnTheMachineHoldsForTheProvider(t *testing.T) {
	t.Parallel()
	guard, err := reach.Parse([]string{"127.0.0.2"})
	require.NoError(t, err)
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	p, err := New(Settings{Issuer: server.URL, ClientID: "a", Roles: []string{"a=viewer"}}, guard)
	require.NoError(t, err)
	_, err = p.Start(t.Context(), NewAttempt("", ""), "")
	assert.ErrorContains(t, err, reach.ErrRefused.Error())
}

func TestGroupsAreFoundInEachProvidersForm(t *testing.T) {
	t.Parallel()
	var said claims
	require.NoError(t, json.Unmarshal([]byte(`{"groups": ["a", 7, "b"], "one": "c",
		"realm_access": {"roles": ["d"]}, "https://id.example/groups": ["e"],
		"email": "desk@library.example", "email_verified": "false"}`), &said))
	for name, want := range map[string]string{
		"groups": "a b", "one": "c", "realm_access.roles": "d", "https://id.example/groups": "e",
		"realm_access": "", "one.more": "", "": "",
	} {
		assert.Equal(t, want, strings.Join(said.list(name), " "), name)
	}
	assert.Empty(t, said.email())
}

func FuzzAGroupGivesItsRoleAndAnAttemptSurvivesItsCookie(f *testing.F) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("ab=,;&% /ž\"")
	for range 100 {
		text := make([]rune, random.IntN(12))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if roles, err := parseRoles([]string{text + "=curator"}); err == nil {
			group := strings.TrimSpace(text)
			assert.Equal(t, []accounts.Role{accounts.Curator}, roles.of([]string{group}))
			assert.Empty(t, roles.of([]string{"", text + "x"}))
		}
		a := NewAttempt(text, text)
		assert.Equal(t, a, AttemptIn(a.Cookie()))
		assert.NoError(t, (&http.Cookie{Name: "a", Value: a.Cookie()}).Valid())
		assert.ErrorIs(t, Attempt{}.check(url.Values{"state": {Attempt{}.state()}}), ErrStale)
		assert.ErrorIs(t, a.check(url.Values{"state": {text}}), ErrStale)
	})
}
