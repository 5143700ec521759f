package sso

import (
	"crypto/rand"
	"encoding/base64"
	"net/url"
	"time"

	"github.com/waadmin/waadmin/internal/system/secret"
)

// AttemptLife is how long a user may take at the provider.
const AttemptLife = 15 * time.Minute

// Attempt is one sign-in under way. The browser keeps it, so that any process can finish it.
type Attempt struct {
	// Next is the page to go on to, and Link the token of a one-time link. Both may be empty.
	Next, Link string
	seed       string
}

// NewAttempt starts one.
func NewAttempt(next, link string) Attempt {
	const roomInCookie = 1000
	if len(next) > roomInCookie {
		next = ""
	}
	return Attempt{Next: next, Link: link, seed: rand.Text()}
}

// Cookie is the attempt as a cookie's value.
func (a Attempt) Cookie() string {
	return url.Values{"seed": {a.seed}, "next": {a.Next}, "link": {a.Link}}.Encode()
}

// AttemptIn reads a cookie. Of anything else it makes an attempt that no reply finishes.
func AttemptIn(cookie string) Attempt {
	values, _ := url.ParseQuery(cookie)
	return Attempt{Next: values.Get("next"), Link: values.Get("link"), seed: values.Get("seed")}
}

// The state and the nonce pass through addresses, and tell nothing of the verifier.
func (a Attempt) state() string    { return a.derive("state") }
func (a Attempt) nonce() string    { return a.derive("nonce") }
func (a Attempt) verifier() string { return a.derive("verifier") }

func (a Attempt) derive(purpose string) string {
	return base64.RawURLEncoding.EncodeToString(secret.Hash(purpose + " " + a.seed))
}
