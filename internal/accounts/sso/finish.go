package sso

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/waadmin/waadmin/internal/accounts"
)

// Person is who has signed in at the provider.
type Person struct {
	accounts.Identity
	Groups []string
}

// Finish takes the reply that the browser has brought to the callback.
func (p *Provider) Finish(
	ctx context.Context, a Attempt, callback string, reply url.Values,
) (Person, error) {
	if err := a.check(reply); err != nil {
		return Person{}, err
	}
	found, config, err := p.discover(ctx, callback)
	if err != nil {
		return Person{}, err
	}
	ctx = oidc.ClientContext(ctx, p.client)
	tokens, err := config.Exchange(ctx, reply.Get("code"), oauth2.VerifierOption(a.verifier()))
	if err != nil {
		return Person{}, unusable("exchange the code", err)
	}
	said, err := p.verify(ctx, found, a, tokens)
	if err != nil {
		return Person{}, unusable("verify the ID token", err)
	}
	if err := p.complete(ctx, found, tokens, said); err != nil {
		return Person{}, unusable("read the user's claims", err)
	}
	groups := said.list(p.settings.GroupsClaim)
	return Person{Groups: groups, Identity: accounts.Identity{
		Issuer: p.settings.Issuer, Subject: said.text("sub"), Name: said.text("preferred_username"),
		FullName: said.text("name"), Email: said.email(), Roles: p.roles.of(groups),
	}}, nil
}

func (a Attempt) check(reply url.Values) error {
	same := subtle.ConstantTimeCompare([]byte(reply.Get("state")), []byte(a.state())) == 1
	usersDoing := []string{"access_denied", "login_required", "consent_required"}
	switch code := reply.Get("error"); {
	case a.seed == "" || !same:
		return ErrStale
	case slices.Contains(usersDoing, code):
		return fmt.Errorf("%w: %s", ErrDeclined, code)
	case code != "":
		return unusable("authorize", fmt.Errorf("%q, %q", code, reply.Get("error_description")))
	}
	return nil
}

// verify goes by the real clock, as the provider does.
func (p *Provider) verify(
	ctx context.Context, found *oidc.Provider, a Attempt, tokens *oauth2.Token,
) (said claims, err error) {
	raw, _ := tokens.Extra("id_token").(string)
	token, err := found.Verifier(&oidc.Config{ClientID: p.settings.ClientID}).Verify(ctx, raw)
	if err == nil {
		err = token.Claims(&said)
	}
	switch {
	case err != nil:
		return nil, err
	case token.Nonce != a.nonce():
		return nil, errors.New("it has another sign-in's nonce")
	case cmp.Or(said.text("azp"), p.settings.ClientID) != p.settings.ClientID:
		return nil, errors.New("it was issued to another client")
	}
	return said, nil
}

// complete asks for what the ID token leaves out.
func (p *Provider) complete(
	ctx context.Context, found *oidc.Provider, tokens *oauth2.Token, said claims,
) error {
	groups := p.settings.GroupsClaim
	// To take these for no groups would disable the account.
	if said.find(groups) == nil && said.find("_claim_names."+groups) != nil {
		return errors.New("the groups are kept elsewhere; have the provider send fewer")
	}
	whole := said.find(groups) != nil && said.text("preferred_username") != ""
	if whole || found.UserInfoEndpoint() == "" {
		return nil
	}
	info, err := found.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return err
	}
	if info.Subject != said.text("sub") {
		return errors.New("they are another user's")
	}
	return info.Claims(&said)
}
