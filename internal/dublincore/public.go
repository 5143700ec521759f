package dublincore

import (
	"context"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// PublicEntry gives an entry that readers see, or else fault.ErrNotFound.
func (d *Desk) PublicEntry(ctx context.Context, of audit.Object) (_ Entry, err error) {
	defer fault.Wrap(&err, "find the published record of %s", nameOf(of))
	return postgres.One(visible(d.entriesNamed(ctx, []string{nameOf(of)})))
}

// PathOfRecordOver is the portal's page for the narrowest published resource that covers u, or
// empty.
func (d *Desk) PathOfRecordOver(ctx context.Context, u weburl.URL) (_ string, err error) {
	defer fault.Wrap(&err, "find the record over %s", u)
	ids, err := db.New(d.pool).PublishedResourceOver(ctx, u.ScopeKeys())
	if len(ids) == 0 {
		return "", err
	}
	return PagePath(audit.Object{Kind: audit.Resource, ID: ids[0]}), nil
}

// visible has the last word, whatever the publications say.
func visible(entries []Entry, err error) ([]Entry, error) {
	return slices.DeleteFunc(entries, func(e Entry) bool { return !e.Visible() }), err
}

func (d *Desk) visibleByID(ctx context.Context, ids []int64) ([]Entry, error) {
	return visible(d.entriesByID(ctx, ids))
}

// public gives the queries of what readers see, once no takedown is unheeded.
func (d *Desk) public(ctx context.Context) (*db.Queries, error) {
	return db.New(postgres.Replan(d.pool)), d.settle(ctx, hiding)
}

// PublicList is List for readers.
func (d *Desk) PublicList(
	ctx context.Context, f Filter, after int64,
) (page postgres.Page[Entry], err error) {
	defer fault.Wrap(&err, "list published records")
	if err := d.settle(ctx, hiding); err != nil {
		return page, err
	}
	f.public = true
	l, err := d.list(ctx, f)
	if err != nil {
		return page, err
	}
	return postgres.PageOf(ctx, d.pool, l, after, counter(l, f), d.visibleByID)
}

// Addition is an entry with the times of its publication.
type Addition struct {
	Entry
	PublishedAt, StampedAt time.Time
}

// Additions lists the entries that were published last, of one kind or of both.
func (d *Desk) Additions(
	ctx context.Context, kind audit.Kind, most int32,
) (list []Addition, err error) {
	defer fault.Wrap(&err, "list new records")
	q, err := d.public(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := q.NewestPublications(ctx, db.NewestPublicationsParams{
		Kind: string(kind), MaxRows: most,
	})
	if err != nil {
		return nil, err
	}
	entries, err := d.entriesNamed(ctx, postgres.Map(rows, func(row db.Publication) string {
		return row.Name
	}))
	for i, e := range entries {
		if e.Visible() {
			list = append(list, Addition{e, rows[i].PublishedAt, rows[i].StampedAt})
		}
	}
	return list, err
}

// Figures count what readers see. Last is the highest place that Pages knows.
type Figures struct{ Resources, Collections, Last int64 }

// Figures gives them.
func (d *Desk) Figures(ctx context.Context) (_ Figures, err error) {
	defer fault.Wrap(&err, "count published records")
	q, err := d.public(ctx)
	if err != nil {
		return Figures{}, err
	}
	last, err := q.LastPublication(ctx)
	if err != nil {
		return Figures{}, err
	}
	kinds, err := postgres.Tally[audit.Kind](ctx, d.pool, tallyOf(kindFacet), 0)
	return Figures{kinds[audit.Resource], kinds[audit.Collection], last}, err
}

// Page is a record's page on the portal.
type Page struct {
	Path      string
	ChangedAt time.Time
}

// Pages lists those in a range of places. A record keeps its place for good.
func (d *Desk) Pages(ctx context.Context, after, until int64) (_ []Page, err error) {
	defer fault.Wrap(&err, "list the portal's pages")
	q, err := d.public(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := q.PublicPages(ctx, db.PublicPagesParams{After: after, Until: until})
	return postgres.Map(rows, func(row db.PublicPagesRow) Page {
		return Page{PagePath(ObjectNamed(row.Name)), row.StampedAt}
	}), err
}
