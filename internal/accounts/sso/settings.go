// Package sso signs staff in at an OpenID Connect provider, by the code flow with PKCE.
package sso

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
)

// Settings name the provider, and say what its groups mean here.
type Settings struct {
	Issuer   string
	ClientID string
	// ClientSecret is empty for a public client.
	ClientSecret string
	// Scopes are asked for beside "openid".
	Scopes []string
	// GroupsClaim may be a path, such as "realm_access.roles".
	GroupsClaim string
	// Roles has an item GROUP=ROLE for each role that a group gives.
	Roles []string
	// Name is what the pages call the provider. It may be empty.
	Name string
}

func (s Settings) check() error {
	u, err := url.Parse(s.Issuer)
	if err != nil || u.Host == "" || u.User != nil || u.RawQuery+u.Fragment != "" {
		return errors.New("the issuer is an address such as https://id.example/realms/library")
	}
	address, _ := netip.ParseAddr(u.Hostname())
	local := address.IsLoopback() || u.Hostname() == "localhost"
	switch {
	case u.Scheme != "https" && (u.Scheme != "http" || !local):
		return errors.New("the issuer must use https, unless it is on this machine")
	case s.ClientID == "":
		return errors.New("the client's ID is missing")
	case len(s.Roles) == 0:
		return errors.New("no group has a role, so nobody could sign in")
	}
	return nil
}

// groupRoles gives the roles of each group.
type groupRoles map[string][]accounts.Role

// parseRoles cuts at the last "=", since a directory's names of groups hold some.
func parseRoles(items []string) (groupRoles, error) {
	roles := groupRoles{}
	for _, item := range items {
		cut := strings.LastIndexByte(item, '=')
		group, role := strings.TrimSpace(item[:max(cut, 0)]), accounts.RoleNamed(item[cut+1:])
		if group == "" || !slices.Contains(accounts.Roles(), role) {
			return nil, fmt.Errorf("%q is not GROUP=ROLE, with a role of %v", item, accounts.Roles())
		}
		for _, other := range accounts.Roles() {
			if strings.Contains(group, "="+string(other)+",") {
				return nil, fmt.Errorf("%q: put semicolons between groups, not commas", item)
			}
		}
		roles[group] = append(roles[group], role)
	}
	return roles, nil
}

func (g groupRoles) of(groups []string) (roles []accounts.Role) {
	for _, group := range groups {
		roles = append(roles, g[group]...)
	}
	return roles
}
