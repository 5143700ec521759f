package dublincore

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// CountedSubject has the number of visible records under it, at any depth.
type CountedSubject struct {
	Subject
	Count int64
}

// PublicSubjects lists the subjects that readers can find something under.
func (d *Desk) PublicSubjects(ctx context.Context) (list []CountedSubject, err error) {
	defer fault.Wrap(&err, "list the subjects in use")
	if err := d.settle(ctx, hiding); err != nil {
		return nil, err
	}
	tally, err := postgres.Tally[string](ctx, d.pool, tallyOf(headingFacet), 0)
	if err != nil {
		return nil, err
	}
	counts := map[int64]int64{}
	for key, n := range tally {
		id, _ := strconv.ParseInt(key, 10, 64)
		counts[id] = n
	}
	subjects, err := d.loadSubjects(ctx, slices.Sorted(maps.Keys(counts)))
	return postgres.Map(subjects, func(s Subject) CountedSubject {
		return CountedSubject{s, counts[s.ID]}
	}), err
}

// Term is a keyword or a publisher, with the number of visible records that name it.
type Term struct {
	Label string
	Count int64
}

const termsOnPage = 300

// PublicTerms lists keywords or publishers in the alphabet's order, from a word
// on. Next is the word that the next page starts with, or empty.
func (d *Desk) PublicTerms(
	ctx context.Context, e metadata.Element, start string,
) (terms []Term, next string, err error) {
	defer fault.Wrap(&err, "list the values of %s", e)
	q, err := d.public(ctx)
	if err != nil {
		return nil, "", err
	}
	rows, err := q.PublicTerms(ctx, db.PublicTermsParams{
		Tally: tallyOf(string(e)), Start: termKey(start), MaxRows: termsOnPage + 1,
	})
	if len(rows) > termsOnPage {
		rows, next = rows[:termsOnPage], rows[termsOnPage].Key
	}
	return postgres.Map(rows, func(row db.PublicTermsRow) Term {
		return Term{row.Label, row.Count}
	}), next, err
}

// EachPublicSeed visits the seeds of a collection and of all below it, each once.
// It leaves out those under a takedown, and those of a withdrawn record.
func (d *Desk) EachPublicSeed(
	ctx context.Context, id int64, visit func(weburl.URL) error,
) (err error) {
	defer fault.Wrap(&err, "list the seeds of collection %d", id)
	seen := map[string]bool{}
	return d.resources.EachMember(ctx, id, func(_ resources.Branch, batch []resources.Member) error {
		urls, err := d.publicSeeds(ctx, batch)
		for _, u := range urls {
			if err == nil && !seen[u.Key()] {
				seen[u.Key()], err = true, visit(u)
			}
		}
		return err
	})
}

func (d *Desk) publicSeeds(
	ctx context.Context, members []resources.Member,
) (public []weburl.URL, _ error) {
	var urls []weburl.URL
	var names []string
	for _, m := range members {
		urls, names = append(urls, m.Scope().URL), append(names, nameOf(m.Resource.Object()))
	}
	outlooks, err := d.access.Outlooks(ctx, urls)
	if err != nil {
		return nil, err
	}
	records, err := d.named(ctx, names)
	for i, r := range records {
		if !outlooks[i].Hidden && r.State != Withdrawn {
			public = append(public, urls[i])
		}
	}
	return public, err
}
