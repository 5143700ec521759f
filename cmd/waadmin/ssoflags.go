package main

import (
	"github.com/waadmin/waadmin/internal/accounts/sso"
	"github.com/waadmin/waadmin/internal/system/reach"
)

// ssoFlags name the OpenID Connect provider.
type ssoFlags struct {
	OIDCIssuer       string   `name:"oidc-issuer" placeholder:"URL" help:"An OpenID Connect provider, for single sign-on."`
	OIDCClientID     string   `name:"oidc-client-id" placeholder:"ID" help:"What the provider calls this archive."`
	OIDCClientSecret string   `name:"oidc-client-secret" placeholder:"SECRET" help:"Its secret there. Better give it as a variable."`
	OIDCRoles        []string `name:"oidc-roles" sep:";" placeholder:"GROUP=ROLE" help:"The role that a group gives. Repeat it, or put semicolons between."`
	OIDCGroupsClaim  string   `name:"oidc-groups-claim" default:"groups" help:"The claim that lists a user's groups, or a path to it."`
	OIDCScopes       []string `name:"oidc-scopes" default:"profile,email" help:"The scopes to ask for, beside openid."`
	OIDCName         string   `name:"oidc-name" placeholder:"NAME" help:"What the sign-in page calls the provider."`
}

// provider is nil where no flag names one.
func (f ssoFlags) provider(guard reach.Guard) (*sso.Provider, error) {
	if f.OIDCIssuer+f.OIDCClientID == "" && len(f.OIDCRoles) == 0 {
		return nil, nil
	}
	return sso.New(sso.Settings{
		Issuer: f.OIDCIssuer, ClientID: f.OIDCClientID, ClientSecret: f.OIDCClientSecret,
		Scopes: f.OIDCScopes, GroupsClaim: f.OIDCGroupsClaim, Roles: f.OIDCRoles, Name: f.OIDCName,
	}, guard)
}
