// Package ssotest runs a real OpenID provider on loopback: Zitadel's certified library, with
// the storage and the login page of its example server.
package ssotest

import (
	"context"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/zitadel/oidc/v3/example/server/exampleop"
	"github.com/zitadel/oidc/v3/example/server/storage"
	"github.com/zitadel/oidc/v3/pkg/oidc"
	"github.com/zitadel/oidc/v3/pkg/op"
)

// The one client, and the password of every user.
const (
	ClientID     = "waadmin"
	ClientSecret = "secret/of+the client"
	Password     = "the provider's password"
)

// Provider knows a user of any name. Its URL is the issuer.
type Provider struct {
	*httptest.Server
	// InIDToken has the groups come in the ID token, and not from UserInfo.
	InIDToken atomic.Bool
	clients   map[string]*storage.Client
	groups    sync.Map
}

// Start serves until the test ends.
func Start(t *testing.T) *Provider {
	p := &Provider{Server: httptest.NewUnstartedServer(nil), clients: map[string]*storage.Client{}}
	store := grouped{storage.NewStorageWithClients(anyone{}, p.clients), p}
	p.Config.Handler = exampleop.SetupServer("http://"+p.Listener.Addr().String(), store, nil, false)
	p.Start()
	t.Cleanup(p.Close)
	return p
}

// Register makes the client known. It comes before the first sign-in.
func (p *Provider) Register(callback string) {
	p.clients[ClientID] = storage.WebClient(ClientID, ClientSecret, callback)
}

// SetGroups replaces a user's groups.
func (p *Provider) SetGroups(name string, groups ...string) { p.groups.Store(name, groups) }

type anyone struct{}

func (anyone) ExampleClientID() string                       { return storage.ServiceUserID }
func (a anyone) GetUserByUsername(name string) *storage.User { return a.GetUserByID(name) }

func (anyone) GetUserByID(name string) *storage.User {
	return &storage.User{
		ID: name, Username: name, Password: Password, FirstName: "Library", LastName: name,
		Email: name + "@library.example", EmailVerified: true,
	}
}

// grouped adds the claim "groups", which the example lacks.
type grouped struct {
	*storage.Storage
	provider *Provider
}

func (g grouped) SetUserinfoFromToken(
	ctx context.Context, info *oidc.UserInfo, tokenID, subject, origin string,
) error {
	if groups, has := g.provider.groups.Load(subject); has && !g.provider.InIDToken.Load() {
		info.AppendClaims("groups", groups)
	}
	return g.Storage.SetUserinfoFromToken(ctx, info, tokenID, subject, origin)
}

func (g grouped) SetUserinfoFromRequest(
	ctx context.Context, info *oidc.UserInfo, request op.IDTokenRequest, scopes []string,
) error {
	groups, has := g.provider.groups.Load(request.GetSubject())
	if has && g.provider.InIDToken.Load() {
		info.AppendClaims("groups", groups)
	}
	return g.Storage.SetUserinfoFromRequest(ctx, info, request, scopes)
}
