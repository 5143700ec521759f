package dublincore

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Filter selects records. Its zero value selects all.
type Filter struct {
	// Query is words from any element, or from the address.
	Query string
	State State
	// Kind is audit.Resource or audit.Collection.
	Kind       audit.Kind
	Incomplete bool
	// Subject takes in those below it, and so does Collection.
	Subject, Collection int64
	Keyword, Publisher  string

	public bool
}

// List gives the page of records after the one with that ID, by title.
// Those whose title has the query come first.
func (d *Desk) List(
	ctx context.Context, f Filter, after int64,
) (page postgres.Page[Record], err error) {
	defer fault.Wrap(&err, "list records")
	l, err := d.list(ctx, f)
	if err != nil {
		return page, err
	}
	return postgres.PageOf(ctx, d.pool, l, after, counter(l, f), d.Records)
}

// Matching gives the IDs of at most so many records.
func (d *Desk) Matching(ctx context.Context, f Filter, most int32) (_ []int64, err error) {
	defer fault.Wrap(&err, "list records")
	l, err := d.list(ctx, f)
	if err != nil {
		return nil, err
	}
	return l.IDs(ctx, d.pool, 0, int64(most))
}

// counter takes a list's total from a tally, where there is one.
func counter(l *postgres.List, f Filter) postgres.Counter {
	switch f {
	case Filter{State: f.State}:
		return postgres.Tallied("record", 0, f.State)
	case Filter{Kind: f.Kind, public: true}:
		return postgres.Tallied(tallyOf(kindFacet), 0, f.Kind)
	case Filter{Subject: f.Subject, public: true}:
		return postgres.Tallied(tallyOf(headingFacet), 0, strconv.FormatInt(f.Subject, 10))
	}
	return l.Count
}

func (d *Desk) list(ctx context.Context, f Filter) (_ *postgres.List, err error) {
	l := &postgres.List{
		From: "records r", ID: "r.id", Order: []string{"r.title"},
		Args: postgres.Args{
			"state": f.State, "keyword": termKey(f.Keyword), "publisher": termKey(f.Publisher),
		},
	}
	const withTerm = "r.id IN (SELECT record_id FROM record_terms WHERE "
	l.Where(f.State != "", "r.state = @state")
	l.Where(f.Kind == audit.Resource, "r.collection_id IS NULL")
	l.Where(f.Kind != audit.Resource && f.Kind != "", "r.collection_id IS NOT NULL")
	l.Where(f.Incomplete, "NOT r.complete")
	l.Where(f.public, "EXISTS (SELECT FROM publications p WHERE p.name = r.name AND p.visible)")
	l.Where(f.Keyword != "", withTerm+"element = 'subject' AND key = @keyword)")
	l.Where(f.Publisher != "", withTerm+"element = 'publisher' AND key = @publisher)")
	l.Where(f.Subject != 0, "r.subjects && @subjects")
	// The planner would take each resource for a record, and hope to meet them early by title.
	l.Where(f.Collection != 0,
		"r.id = ANY(ARRAY(SELECT id FROM records WHERE resource_id = ANY(@resources)))")
	if f.Subject != 0 {
		l.Args["subjects"], err = db.New(d.pool).SubjectsBelow(ctx, f.Subject)
	}
	if f.Collection != 0 && err == nil {
		l.Args["resources"], err = d.resources.Collected(ctx, f.Collection)
	}
	if err != nil {
		return nil, err
	}
	return l, d.byWords(ctx, l, f.Query)
}

// mostRanked is how many records may match for them to be ranked, which reads them all.
const mostRanked = 1000

// The search column starts with the title. A title that is the phrase, or holds it, comes first.
const rank = `CASE WHEN starts_with(r.search || ' ', @phrase || ' ') THEN 0
	WHEN strpos(r.search, @phrase) BETWEEN 1 AND length(r.title) THEN 1 ELSE 2 END`

func (d *Desk) byWords(ctx context.Context, l *postgres.List, query string) error {
	patterns := resources.SearchPatterns(stems(query))
	if len(patterns) == 0 {
		return nil
	}
	l.Args["phrase"] = strings.Join(strings.Fields(postgres.SearchText(query)), " ")
	matches := l.Like("r.search", patterns) + " OR " + l.Like("r.address", patterns)
	if u, err := weburl.ParseTyped(query); err == nil {
		l.Args["key"] = u.Key()
		matches += " OR r.resource_id = (SELECT resource_id FROM seeds WHERE key = @key AND main)"
	}
	l.Where(true, matches)
	few, err := l.Gather(ctx, d.pool, mostRanked)
	if few {
		l.Order = []string{rank, "r.title"}
	}
	return err
}

var ending = regexp.MustCompile(`^([a-z]{4,})[aeiouy]$`)

// stems drops the last vowel of longer words, which is what most Czech cases change.
func stems(query string) string {
	words := strings.Fields(postgres.SearchText(query))
	return strings.Join(postgres.Map(words, func(word string) string {
		return ending.ReplaceAllString(word, "$1")
	}), " ")
}

// Counts gives the number of records in each state.
func (d *Desk) Counts(ctx context.Context) (_ map[State]int64, err error) {
	defer fault.Wrap(&err, "count records")
	return postgres.Tally[State](ctx, d.pool, "record", 0)
}
