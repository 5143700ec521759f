package resources

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const maxTitleLength = 300

// Details are what a curator says about a resource. Only the URL is required.
type Details struct {
	URL string `form:"url"`
	// Scope may be empty, for the one that suits the address.
	Scope weburl.ScopeKind `form:"scope"`
	// Title may be empty, for the address.
	Title       string `form:"title" validate:"line,max=300"`
	Description string `form:"description" validate:"text,max=5000"`
	Language    string `form:"language"`
	ISSN        string `form:"issn"`
	// Keywords are set apart by commas, semicolons or line ends.
	Keywords string `form:"keywords" validate:"text,max=2000"`
	Note     string `form:"note" validate:"text,max=10000"`
	// Curator is the user name of who is in charge.
	Curator      string   `form:"curator"`
	Proposer     Proposer `form:"proposer" validate:"oneof=curator publisher reader issn"`
	ProposerName string   `form:"proposer_name" validate:"line,max=300"`
	Urgent       bool     `form:"urgent"`
	Version      int64    `form:"version"`
}

// Details gives the resource's details for editing.
func (r Resource) Details() Details {
	return Details{
		URL: r.Seed.URL.String(), Scope: r.Seed.Kind, Title: r.Title, Description: r.Description,
		Language: r.Language, ISSN: r.ISSN, Keywords: strings.Join(r.Keywords, ", "), Note: r.Note,
		Curator: r.Curator.Name, Proposer: r.Proposer, ProposerName: r.ProposerName,
		Urgent: r.Urgent, Version: r.Version,
	}
}

// apply gives r with these details, or what is wrong with them.
func (in Details) apply(r Resource, curators Curators) (Resource, fault.Invalid) {
	in.Title, in.ProposerName = oneLine(in.Title), oneLine(in.ProposerName)
	in.Proposer = cmp.Or(in.Proposer, ByCurator)
	problems := fault.Check(in)
	if in.Keywords == strings.Join(r.Keywords, ", ") {
		delete(problems, "keywords") // Merges may have made them more than anyone can type.
	}
	r.Seed.Scope, _ = problems.Scope("url", r.tidy(in.URL), in.Scope)
	if r.Title = in.Title; r.Title == "" {
		r.Title = titleFor(r.Seed.URL)
	}
	r.Description, r.Note, r.Keywords = in.Description, in.Note, withKeywords(nil, in.Keywords)
	r.Language, r.ISSN = problems.Language("language", in.Language), problems.ISSN("issn", in.ISSN)
	r.Proposer, r.ProposerName, r.Urgent = in.Proposer, in.ProposerName, in.Urgent
	if in.Curator != r.Curator.Name {
		r.Curator = curators.pick(problems, in.Curator)
	}
	return r, problems
}

// tidy leaves alone an address that is a seed already.
func (r Resource) tidy(address string) string {
	if slices.ContainsFunc(r.Seeds(), func(s Seed) bool { return s.URL.String() == address }) {
		return address
	}
	return weburl.Tidy(address)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// titleFor is the title of a resource that was given none.
func titleFor(u weburl.URL) string {
	address := []rune(u.Display())
	return string(address[:min(len(address), maxTitleLength)])
}

// Nominate proposes a site for the archive, and has its live page looked at.
func (d *Desk) Nominate(ctx context.Context, by accounts.User, in Details) (r Resource, err error) {
	defer fault.Wrap(&err, "nominate a site")
	err = d.transact(ctx, by, func(tx pgx.Tx) error {
		r, err = d.nominate(ctx, tx, by, in)
		return err
	})
	if err != nil {
		return Resource{}, err
	}
	return d.Resource(ctx, r.ID)
}

func (d *Desk) nominate(
	ctx context.Context, tx pgx.Tx, by accounts.User, in Details,
) (Resource, error) {
	curators, err := loadCurators(ctx, tx)
	if err != nil {
		return Resource{}, err
	}
	r, problems := in.apply(Resource{Selection: Nominated}, curators)
	if err := problems.Err(); err != nil {
		return r, err
	}
	known, err := lockKnown(ctx, tx, []string{r.Seed.URL.Key()})
	if err != nil {
		return r, err
	}
	if len(known) > 0 {
		return r, fault.Field("url", "known_address")
	}
	r.ID, err = postgres.One(add(ctx, tx, d.newcomer(by.Actor(), "resource.nominate", r)))
	if err != nil {
		return r, err
	}
	return r, d.askForLook(ctx, tx, r)
}

// Edit changes a resource's details.
func (d *Desk) Edit(ctx context.Context, by accounts.User, id int64, in Details) (err error) {
	defer fault.Wrap(&err, "edit resource %d", id)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, old Resource) error {
		if in.Version != old.Version {
			return fault.ErrConflict
		}
		curators, err := loadCurators(ctx, tx)
		if err != nil {
			return err
		}
		r, problems := in.apply(old, curators)
		if err := problems.Err(); err != nil {
			return err
		}
		err = d.save(ctx, tx, by.Actor(), "resource.edit", old, r)
		if taken, is := errors.AsType[seedTaken](err); is {
			return taken.problem("url")
		}
		return err
	})
}
