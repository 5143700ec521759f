package accounts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
)

// Role is a job in the library. A user may have several.
type Role string

// The roles.
const (
	Administrator   Role = "administrator"
	Curator         Role = "curator"
	ContractOfficer Role = "contract-officer"
	Cataloguer      Role = "cataloguer"
	Operator        Role = "operator"
	Viewer          Role = "viewer"
)

// Roles lists every role.
func Roles() []Role {
	return []Role{Administrator, Curator, ContractOfficer, Cataloguer, Operator, Viewer}
}

// RoleNamed reads a role as people type it, such as "Contract officer".
func RoleNamed(name string) Role {
	name = strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(strings.TrimSpace(name)))
	if name == "admin" {
		return Administrator
	}
	return Role(name)
}

// Permission is something that some roles may do.
type Permission string

// The permissions.
const (
	View           Permission = "view"
	Select         Permission = "select"
	Contract       Permission = "contract"
	Catalogue      Permission = "catalogue"
	Harvest        Permission = "harvest"
	Check          Permission = "check"
	Comment        Permission = "comment"
	Correspond     Permission = "correspond"
	SeeBlocked     Permission = "see-blocked"
	Export         Permission = "export"
	Keep           Permission = "keep"
	Configure      Permission = "configure"
	ManageAccounts Permission = "manage-accounts"
)

// Roles lists who holds the permission. An unknown one is held by nobody.
func (p Permission) Roles() []Role {
	switch p {
	case View:
		return Roles()
	case Select, Check:
		return []Role{Curator, Administrator}
	case Contract:
		return []Role{ContractOfficer, Administrator}
	case Catalogue:
		return []Role{Cataloguer, Administrator}
	case Harvest:
		return []Role{Curator, Operator, Administrator}
	case SeeBlocked:
		return []Role{Curator, ContractOfficer, Administrator}
	case Keep:
		return []Role{Operator, Administrator}
	case Correspond, Export:
		return []Role{Curator, ContractOfficer, Operator, Administrator}
	case Comment:
		return []Role{Curator, ContractOfficer, Cataloguer, Operator, Administrator}
	case Configure, ManageAccounts:
		return []Role{Administrator}
	}
	return nil
}

// Can reports whether one of the user's roles holds the permission.
func (u User) Can(p Permission) bool {
	return !u.Disabled && slices.ContainsFunc(p.Roles(), u.Has)
}

// Has reports whether the user has the role.
func (u User) Has(role Role) bool { return slices.Contains(u.Roles, role) }

// May is Can as an error.
func (u User) May(p Permission) error {
	if !u.Can(p) {
		return fmt.Errorf("%s may not %s: %w", u.Name, p, fault.ErrForbidden)
	}
	return nil
}
