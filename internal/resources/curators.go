package resources

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Curator is a user who can be in charge of resources.
type Curator struct {
	ID int64
	// Name is the user name, and Label what pages show.
	Name, Label string
}

// Curators are those who may rate today.
type Curators []Curator

// Curators lists who can be put in charge of a resource.
func (d *Desk) Curators(ctx context.Context) (_ Curators, err error) {
	defer fault.Wrap(&err, "list curators")
	return loadCurators(ctx, d.pool)
}

func curatorRoles() []string {
	return postgres.Map(accounts.Select.Roles(), func(r accounts.Role) string { return string(r) })
}

func loadCurators(ctx context.Context, tx db.DBTX) (Curators, error) {
	rows, err := db.New(tx).Curators(ctx, curatorRoles())
	return postgres.Map(rows, func(row db.CuratorsRow) Curator { return Curator(row) }), err
}

// named finds a curator by user name, or else by full name. It gives the zero
// Curator for any other name.
func (all Curators) named(name string) (found Curator) {
	for _, c := range all {
		if strings.EqualFold(c.Name, name) {
			return c
		}
		if strings.EqualFold(c.Label, name) {
			found = c
		}
	}
	return found
}

// pick is named for a form, in which an empty name is nobody.
func (all Curators) pick(problems fault.Invalid, name string) Curator {
	c := all.named(name)
	if c.ID == 0 && name != "" {
		problems.Add("curator", "unknown_curator")
	}
	return c
}
