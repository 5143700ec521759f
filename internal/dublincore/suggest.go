package dublincore

import (
	"context"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// Known is the source of what the other desks know.
const Known livesite.Source = "known"

// Suggestion is a value that a record might have.
type Suggestion livesite.Claim

// Digest tells the suggestion from others, whatever its source.
func (s Suggestion) Digest() string { return digestOf(s.Statement) }

func digestOf(s metadata.Statement) string {
	return hex.EncodeToString(
		secret.Hash(string(s.Element.Simple()) + " " + strings.ToLower(s.Text))[:8],
	)
}

// Suggestions lists what the system and the archived home page say, and the
// form neither has nor has dismissed. They never change a record by themselves.
func (d *Desk) Suggestions(ctx context.Context, r Record, in Edit) (_ []Suggestion, err error) {
	defer fault.Wrap(&err, "find suggestions for %s", r.Name())
	all, err := d.suggestions(ctx, r.Of)
	passed := slices.Concat(r.dismissed, in.Dismissed)
	for _, typed := range in.Statements {
		s, _ := tidy(typed)
		passed = append(passed, digestOf(s))
	}
	return slices.DeleteFunc(all, func(s Suggestion) bool {
		return slices.Contains(passed, s.Digest())
	}), err
}

// Start gives a new record: all that the system knows, and for each element
// that this leaves empty the home page's best value.
func (d *Desk) Start(ctx context.Context, of audit.Object) (_ Record, err error) {
	defer fault.Wrap(&err, "start the record of %s", nameOf(of))
	all, err := d.suggestions(ctx, of)
	return started(of, all), err
}

func started(of audit.Object, suggestions []Suggestion) Record {
	r := Record{Of: of}
	for _, s := range suggestions {
		// A page's keywords are as often for search engines as for readers.
		if s.Source == Known || !r.has(s.Element) && s.Element != metadata.Subject {
			r.Statements = append(r.Statements, s.Statement)
		}
	}
	return r
}

func (d *Desk) suggestions(ctx context.Context, of audit.Object) ([]Suggestion, error) {
	if of.Kind == audit.Collection {
		c, err := d.resources.Collection(ctx, of.ID)
		return usable(knownOfCollection(c)), err
	}
	r, err := d.resources.Resource(ctx, of.ID)
	if err != nil {
		return nil, err
	}
	known, err := d.knownOfResources(ctx, r)
	if err != nil {
		return nil, err
	}
	claims, err := d.homePageClaims(ctx, r.Seed.URL)
	// A resource that nobody has named goes by its address.
	titled := func(c livesite.Claim) bool { return c.Element == metadata.Title }
	if r.Title == r.Seed.URL.Display() && slices.ContainsFunc(usableClaims(claims), titled) {
		known[0] = slices.DeleteFunc(known[0], titled)
	}
	return usable(slices.Concat(known[0], claims)), err
}

func usable(claims []livesite.Claim) []Suggestion {
	return postgres.Map(usableClaims(claims), func(c livesite.Claim) Suggestion {
		return Suggestion(c)
	})
}

// usableClaims keeps those that pass the checks, each once.
func usableClaims(claims []livesite.Claim) (kept []livesite.Claim) {
	seen := map[string]bool{}
	for _, c := range claims {
		s, problems := tidy(c.Statement)
		if digest := digestOf(s); s.Text != "" && len(problems) == 0 && !seen[digest] {
			seen[digest], kept = true, append(kept, livesite.Claim{Statement: s, Source: c.Source})
		}
	}
	return kept
}
