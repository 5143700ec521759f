package accounts

import (
	"encoding/hex"
	"errors"
	"slices"

	"github.com/waadmin/waadmin/internal/system/secret"
)

// Why someone whom the provider knows is not let in.
var (
	ErrNoRole        = errors.New("none of the user's groups has a role")
	ErrDisabled      = errors.New("the account is disabled")
	ErrNameTaken     = errors.New("another account has the user's name")
	ErrIdentityTaken = errors.New("the user has another account already")
)

// Identity is what an OpenID provider vouches for. Only Issuer and Subject tell who it is:
// users can often choose the rest themselves.
type Identity struct {
	Issuer, Subject       string
	Name, FullName, Email string
	// Roles are those that the user's groups map to.
	Roles []Role
}

// details leaves out what would not pass in a form, rather than lock its owner out.
func (id Identity) details() Details {
	digest := hex.EncodeToString(secret.Hash(id.Issuer + " " + id.Subject))
	in := Details{FullName: id.FullName, Email: id.Email, Roles: slices.Clone(id.Roles)}
	for _, in.Name = range []string{id.Name, id.Email, "user-" + digest[:8]} {
		problems := in.check()
		if _, bad := problems["full_name"]; bad {
			in.FullName = ""
		}
		if _, bad := problems["email"]; bad {
			in.Email = ""
		}
		if _, bad := problems["name"]; !bad {
			break
		}
	}
	return in
}
