package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/words"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Request is a search as it was typed.
type Request struct {
	Query string
	// Site is a domain or an address. It and the rest may be empty.
	Site       string
	Collection int64
	Year       int
	Kind       extract.Kind
	// Page counts from 0.
	Page int
	// InReadingRoom is true for staff, too.
	InReadingRoom bool
}

// filter is a request that has been read.
type filter struct {
	Request
	words words.Query
	// tags are for the index, and sighting for a text's addresses: all of its tags, and one of sites.
	tags            [][]string
	sighting, sites []string
	// scopes are sets of scopes' keys. An address must lie in one scope of each.
	scopes []map[string]weburl.Scope
}

func (d *Desk) filterOf(ctx context.Context, r Request) (f filter, _ error) {
	f = filter{Request: r, words: words.Parse(r.Query), sighting: []string{}}
	problems := fault.Invalid{}
	if f.words.Size() > words.MaxQuery {
		problems.Add("q", "too_many_words", words.MaxQuery)
	} else if len(f.words.With) == 0 {
		problems.Add("q", "no_words")
	}
	if !r.InReadingRoom {
		f.require(contractedTag)
	}
	if r.Year != 0 {
		f.require(yearTag(r.Year))
	}
	if slices.Contains(extract.Kinds(), r.Kind) {
		f.require(kindTag(r.Kind))
	}
	if r.Collection != 0 {
		scopes, err := d.Resources.ScopesOfCollection(ctx, r.Collection)
		if err != nil {
			return f, err
		}
		f.within(scopes)
	}
	if scope, ok := problems.Scope("site", cmp.Or(r.Site, "any.example"), ""); ok && r.Site != "" {
		if scope.Kind == weburl.Host {
			scope.Kind = weburl.Domain
		}
		f.within([]weburl.Scope{scope})
	}
	return f, problems.Err()
}

func (f *filter) require(tag string) {
	f.tags, f.sighting = append(f.tags, []string{tag}), append(f.sighting, tag)
}

func (f *filter) within(scopes []weburl.Scope) {
	const mostSites = 1000
	f.scopes = append(f.scopes, postgres.Index(scopes, weburl.Scope.Key))
	sites := postgres.Map(scopes, func(s weburl.Scope) string { return siteTag(s.URL.KeyHostName()) })
	slices.Sort(sites)
	if f.sites = append(slices.Compact(sites), manySitesTag); len(f.sites) <= mostSites {
		f.tags = append(f.tags, f.sites)
	}
}

func (f *filter) covers(u weburl.URL) bool {
	return !slices.ContainsFunc(f.scopes, func(set map[string]weburl.Scope) bool {
		return !slices.ContainsFunc(u.ScopeKeys(), func(key string) bool { return set[key].Kind != "" })
	})
}
