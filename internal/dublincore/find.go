package dublincore

import (
	"context"
	"regexp"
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
	rows, err := d.list(ctx, f, after, postgres.PageLimit)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.Records)
}

// Matching gives the IDs of at most so many records.
func (d *Desk) Matching(ctx context.Context, f Filter, most int32) (_ []int64, err error) {
	defer fault.Wrap(&err, "list records")
	rows, err := d.list(ctx, f, 0, most)
	return postgres.Map(rows, func(row db.ListRecordsRow) int64 { return row.ID }), err
}

func (d *Desk) list(
	ctx context.Context, f Filter, after int64, most int32,
) (_ []db.ListRecordsRow, err error) {
	params := db.ListRecordsParams{
		Patterns: postgres.SearchPatterns(stems(f.Query)),
		Phrase:   strings.Join(strings.Fields(postgres.SearchText(f.Query)), " "),
		State:    string(f.State), Kind: string(f.Kind),
		Incomplete: f.Incomplete, Public: f.public,
		Keyword: termKey(f.Keyword), Publisher: termKey(f.Publisher), After: after, MaxRows: most,
	}
	if u, err := weburl.ParseTyped(f.Query); err == nil {
		params.SeedKey = u.Key()
	}
	// The 0 keeps an empty list from meaning no filter.
	if f.Subject != 0 {
		params.Subjects, err = db.New(d.pool).SubjectsBelow(ctx, f.Subject)
		params.Subjects = append(params.Subjects, 0)
	}
	if f.Collection != 0 && err == nil {
		params.Resources, err = d.resources.Collected(ctx, f.Collection)
		params.Resources = append(params.Resources, 0)
	}
	if err != nil {
		return nil, err
	}
	return db.New(postgres.Replanned{Handle: d.pool}).ListRecords(ctx, params)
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
	rows, err := db.New(d.pool).CountRecords(ctx)
	counts := map[State]int64{}
	for _, row := range rows {
		counts[State(row.State)] = row.Count
	}
	return counts, err
}

// Waiting lists the accepted resources that have no record.
func (d *Desk) Waiting(
	ctx context.Context, after int64,
) (postgres.Page[resources.Resource], error) {
	return d.acceptedIn(ctx, "", after)
}

// Drafted lists the accepted resources whose record is a draft.
func (d *Desk) Drafted(
	ctx context.Context, after int64,
) (postgres.Page[resources.Resource], error) {
	return d.acceptedIn(ctx, Draft, after)
}

func (d *Desk) acceptedIn(
	ctx context.Context, state State, after int64,
) (page postgres.Page[resources.Resource], err error) {
	defer fault.Wrap(&err, "list resources to catalogue")
	params := db.ListUncataloguedParams{
		State: string(state), After: after, MaxRows: postgres.PageLimit,
	}
	rows, err := db.New(d.pool).ListUncatalogued(ctx, params)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.resources.Resources)
}

func (d *Desk) waitingIDs(ctx context.Context, most int32) ([]int64, error) {
	rows, err := db.New(d.pool).ListUncatalogued(ctx, db.ListUncataloguedParams{MaxRows: most})
	return postgres.Map(rows, func(row db.ListUncataloguedRow) int64 { return row.ID }), err
}
