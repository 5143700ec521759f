package seeder

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"slices"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/seeder/db"
)

// PageKind is a kind of page of Seeder's portal.
type PageKind string

// The kinds. The first two are named as the objects to which they lead.
const (
	SourcePage               = PageKind(audit.Resource)
	CollectionPage           = PageKind(audit.Collection)
	CategoryPage    PageKind = "category"
	SubcategoryPage PageKind = "subcategory"
	KeywordPage     PageKind = "keyword"
)

type oldPage struct {
	Kind       PageKind
	Slug, Term string
	ID         int64
}

const longestSlug = 300

// notePage passes over an object without a slug: Seeder makes one for the first link to it.
func (m *move) notePage(o object, p oldPage) {
	if p.Slug = o.line("slug"); p.Slug != "" && len(p.Slug) <= longestSlug {
		m.pages = append(m.pages, p)
	}
}

func (m *move) savePages(ctx context.Context) error {
	for part := range slices.Chunk(m.pages, batchSize) {
		encoded, err := json.Marshal(part)
		if err == nil {
			err = m.q.PutPages(ctx, encoded)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// NewPath gives the portal's path for a page of Seeder's. For what readers may
// not see, it fails just as for what never was.
func (d *Desk) NewPath(ctx context.Context, kind PageKind, slug string) (_ string, err error) {
	defer fault.Wrap(&err, "follow an old address")
	params := db.PageParams{Kind: string(kind), Slug: slug}
	page, err := postgres.Found(db.New(d.c.Pool).Page(ctx, params))
	switch {
	case err != nil:
		return "", err
	case kind == KeywordPage:
		found, err := d.c.Records.PublicList(ctx, dublincore.Filter{Keyword: page.Term}, 0)
		if len(found.Items) == 0 {
			return "", cmp.Or(err, fault.ErrNotFound)
		}
		return "/search?keyword=" + url.QueryEscape(page.Term), nil
	case kind == CategoryPage || kind == SubcategoryPage:
		return "/search?subject=" + url.QueryEscape(page.Term), nil
	}
	e, err := d.c.Records.PublicEntry(ctx, audit.Object{Kind: audit.Kind(kind), ID: page.ID})
	if err != nil {
		return "", err
	}
	return dublincore.PagePath(e.Of), nil
}
