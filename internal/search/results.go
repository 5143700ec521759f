package search

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/words"
)

const (
	sitesPerPage = 10
	pagesPerSite = 3
	// pagesOfOneSite is for results that all lie on one site.
	pagesOfOneSite = 20
)

// Results are one page of sites, the best first.
type Results struct {
	Sites []Site
	// These count all pages of results. More says that there were texts left to judge.
	SiteCount, PageCount int
	More                 bool
	HasNext              bool
}

// Site is a host with its best pages.
type Site struct {
	Name  string
	Pages []Page
	// Total counts those that are not shown, too.
	Total int
}

// Page is an address that has had the words.
type Page struct {
	// Newest is the newest capture with the words, which Title and Snippet are from.
	Newest  access.Rated
	Title   string
	Snippet []words.Part
	// Versions are its different texts, the newest first.
	Versions []Version

	text int64 // That capture's.
}

// Version is the captures of one text, the newest first.
type Version []access.Rated

// group keeps the order in which sites and pages first appear.
func group(seen []sighting, number int) (r Results) {
	sites, pages := map[string]int{}, map[string]int{}
	versions := map[[2]any]int{}
	for _, s := range seen {
		name, key := siteOf(s.url), s.url.Key()
		if _, known := sites[name]; !known {
			sites[name], r.Sites = len(r.Sites), append(r.Sites, Site{Name: name})
		}
		site := &r.Sites[sites[name]]
		if _, known := pages[key]; !known {
			pages[key], site.Pages = len(site.Pages), append(site.Pages, Page{})
			site.Total++
		}
		page, version := &site.Pages[pages[key]], [2]any{key, s.text}
		if _, known := versions[version]; !known {
			versions[version], page.Versions = len(page.Versions), append(page.Versions, nil)
		}
		page.Versions[versions[version]] = append(page.Versions[versions[version]], s.captures...)
		for _, c := range s.captures {
			if c.At.After(page.Newest.At) {
				page.Newest, page.text = c, s.text
			}
		}
	}
	r.SiteCount, r.PageCount = len(sites), len(pages)
	if len(r.Sites) == 1 {
		r.Sites[0].Pages, r.HasNext = cut(r.Sites[0].Pages, number, pagesOfOneSite)
		return r
	}
	r.Sites, r.HasNext = cut(r.Sites, number, sitesPerPage)
	for i := range r.Sites {
		r.Sites[i].Pages, _ = cut(r.Sites[i].Pages, 0, pagesPerSite)
	}
	return r
}

func cut[T any](all []T, number, size int) (page []T, hasNext bool) {
	start := min(min(max(number, 0), len(all))*size, len(all))
	end := min(start+size, len(all))
	return all[start:end], end < len(all)
}

// describe loads the texts of the pages that are shown, and of no others.
func (d *Desk) describe(ctx context.Context, q words.Query, sites []Site) error {
	var shown []*Page
	for _, site := range sites {
		for i := range site.Pages {
			shown = append(shown, &site.Pages[i])
		}
	}
	if len(shown) == 0 {
		return nil
	}
	texts, err := d.Index.Texts(ctx, postgres.Map(shown, func(p *Page) int64 { return p.text }))
	for _, p := range shown {
		for _, version := range p.Versions {
			slices.SortFunc(version, func(a, b access.Rated) int { return b.At.Compare(a.At) })
		}
		p.Title, p.Snippet = texts[p.text].Title, q.Snippet(texts[p.text].Body)
		slices.SortFunc(p.Versions, func(a, b Version) int { return b[0].At.Compare(a[0].At) })
	}
	return err
}
