package sso

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/reach"
)

// Why a sign-in names nobody.
var (
	ErrStale    = errors.New("the reply belongs to no sign-in of this browser")
	ErrDeclined = errors.New("the provider did not sign the user in")
	// ErrProvider is for the operator to mend.
	ErrProvider = errors.New("the provider is down, or its answer is of no use")
)

const patience = 10 * time.Second

// Provider is an OpenID provider, as its client has it.
type Provider struct {
	settings Settings
	roles    groupRoles
	client   *http.Client
}

// New checks the settings. It asks the provider nothing, which may be down at present.
func New(s Settings, guard reach.Guard) (_ *Provider, err error) {
	defer fault.Wrap(&err, "single sign-on")
	if err := s.check(); err != nil {
		return nil, err
	}
	roles, err := parseRoles(s.Roles)
	if err != nil {
		return nil, err
	}
	// As the mail server, the provider may stand in a private network that crawls must not reach.
	transport := &http.Transport{DisableKeepAlives: true}
	if !guard.LeavesMachine() {
		transport.DialContext = guard.DialContext
	}
	return &Provider{s, roles, &http.Client{Transport: transport, Timeout: patience}}, nil
}

// Name is what the pages call the provider, or empty.
func (p *Provider) Name() string { return p.settings.Name }

// discover runs at each step. Sign-ins are few, and so no key or address is ever stale.
func (p *Provider) discover(
	ctx context.Context, callback string,
) (*oidc.Provider, *oauth2.Config, error) {
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, p.client), p.settings.Issuer)
	if err != nil {
		return nil, nil, unusable("discover", err)
	}
	config := &oauth2.Config{
		ClientID: p.settings.ClientID, ClientSecret: p.settings.ClientSecret,
		Endpoint: found.Endpoint(), RedirectURL: callback,
		Scopes: slices.Compact(append([]string{oidc.ScopeOpenID}, p.settings.Scopes...)),
	}
	if config.ClientSecret == "" {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	return found, config, nil
}

// Start gives the provider's page for the attempt, which leads back to the callback.
func (p *Provider) Start(ctx context.Context, a Attempt, callback string) (string, error) {
	_, config, err := p.discover(ctx, callback)
	if err != nil {
		return "", err
	}
	challenge := oauth2.S256ChallengeOption(a.verifier())
	return config.AuthCodeURL(a.state(), oidc.Nonce(a.nonce()), challenge), nil
}

// unusable leaves out the body of a refused exchange, which could quote the client's secret.
func unusable(step string, err error) error {
	if refusal, is := errors.AsType[*oauth2.RetrieveError](err); is {
		err = fmt.Errorf("status %d, %.40q", refusal.Response.StatusCode, refusal.ErrorCode)
	}
	return fmt.Errorf("%w: %s: %.300s", ErrProvider, step, err.Error())
}
