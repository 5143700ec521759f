package resources

import (
	"cmp"
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

const maxTitleLength = 300

// Details are what a curator says about a resource.
type Details struct {
	URL string `form:"url"`
	// Scope may be empty, for the one that suits the address.
	Scope weburl.ScopeKind `form:"scope"`
	// Title may be empty, for the address.
	Title   string `form:"title" validate:"line,max=300"`
	Note    string `form:"note" validate:"text,max=10000"`
	Version int64  `form:"version"`
}

// Details gives the resource's details for editing.
func (r Resource) Details() Details {
	return Details{
		URL: r.Seed.URL.String(), Scope: r.Seed.Kind,
		Title: r.Title, Note: r.Note, Version: r.Version,
	}
}

// apply gives r with these details, or what is wrong with them.
func (in Details) apply(r Resource) (Resource, fault.Invalid) {
	in.Title = strings.Join(strings.Fields(in.Title), " ")
	problems := fault.Check(in)
	r.Seed, _ = problems.Scope("url", in.URL, in.Scope)
	address := []rune(r.Seed.URL.Display())
	r.Title = cmp.Or(in.Title, string(address[:min(len(address), maxTitleLength)]))
	r.Note = in.Note
	return r, problems
}

// Nominate proposes a site for the archive.
func (d *Desk) Nominate(ctx context.Context, by accounts.User, in Details) (r Resource, err error) {
	defer fault.Wrap(&err, "nominate a site")
	if err := by.May(accounts.Select); err != nil {
		return Resource{}, err
	}
	r, problems := in.apply(Resource{Selection: Nominated})
	if err := problems.Err(); err != nil {
		return Resource{}, err
	}
	var added []Resource
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		added, err = d.addNew(ctx, tx, by, "resource.nominate", []Resource{r})
		return err
	})
	if err != nil {
		return Resource{}, err
	}
	if len(added) == 0 {
		return Resource{}, fault.Field("url", "known_address")
	}
	return d.Resource(ctx, added[0].ID)
}
