package search

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// MostTexts is how many texts one search ranks and counts.
	MostTexts = 500
	// textsAtOnce are judged before it asks whether they fill the page.
	textsAtOnce = 150
	// mostProposed is how many it looks at to find those.
	mostProposed = 15_000
	// Anyone may search, and must not take the connections that replay and harvests need.
	searchesAtOnce = 4
	searchTime     = 10 * time.Second
)

// Search gives one page of what the reader may see. Nothing in it depends on the rest.
func (d *Desk) Search(ctx context.Context, r Request) (results Results, err error) {
	defer fault.Wrap(&err, "search the texts")
	f, err := d.filterOf(ctx, r)
	if err != nil {
		return results, err
	}
	select {
	case d.searching <- struct{}{}:
		defer func() { <-d.searching }()
	case <-d.Clock.After(searchTime):
		return results, fault.Field("q", "search_busy")
	case <-ctx.Done():
		return results, ctx.Err()
	}
	limited, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	seen, more, err := d.find(limited, f)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return results, fault.Field("q", "too_broad")
	} else if err != nil {
		return results, err
	}
	results = group(seen, r.Page)
	results.More = more
	return results, d.describe(ctx, f.words, results.Sites)
}

// sighting is a text at an address, with the captures that the reader may see.
type sighting struct {
	text     int64
	url      weburl.URL
	captures []access.Rated
}

// find judges the index's proposals until there are sites for the page and one after it.
func (d *Desk) find(ctx context.Context, f filter) (seen []sighting, more bool, _ error) {
	texts, sites := 0, map[string]bool{}
	for ids, err := range d.proposals(ctx, f) {
		if err != nil {
			return nil, false, err
		}
		if texts >= textsAtOnce/2 && (len(sites)-1)/sitesPerPage > f.Page {
			return seen, true, nil
		}
		admitted, err := d.admit(ctx, f, ids)
		if err != nil {
			return nil, false, err
		}
		for _, id := range ids {
			for _, s := range admitted[id] {
				seen, sites[siteOf(s.url)] = append(seen, s), true
			}
			if texts += min(len(admitted[id]), 1); texts == MostTexts {
				return seen, true, nil
			}
		}
	}
	return seen, false, nil
}

// proposals asks the index for more as long as rights or filters take too many away.
func (d *Desk) proposals(ctx context.Context, f filter) iter.Seq2[[]int64, error] {
	return func(yield func([]int64, error) bool) {
		proposed := map[int64]bool{}
		for limit, exhausted := MostTexts+MostTexts/5, false; !exhausted; limit *= 5 {
			ids, err := d.Index.Find(ctx, f.words, f.tags, limit)
			if err != nil {
				yield(nil, err)
				return
			}
			exhausted = len(ids) < limit || limit >= mostProposed
			ids = slices.DeleteFunc(ids, func(id int64) bool { return proposed[id] })
			for some := range slices.Chunk(ids, max(textsAtOnce, limit/5)) {
				if !yield(some, nil) {
					return
				}
			}
			for _, id := range ids {
				proposed[id] = true
			}
		}
	}
}

// admit asks the access function about each capture of the texts.
func (d *Desk) admit(ctx context.Context, f filter, ids []int64) (map[int64][]sighting, error) {
	rows, err := db.New(d.Pool).SightingsOf(
		ctx, db.SightingsOfParams{Ids: ids, Tags: f.sighting, Sites: f.sites},
	)
	if err != nil {
		return nil, err
	}
	rows = slices.DeleteFunc(rows, func(row db.SightingsOfRow) bool { return !f.covers(row.URL) })
	rules, err := d.Access.RulesByURL(ctx, postgres.Map(rows, func(row db.SightingsOfRow) weburl.URL {
		return row.URL
	}))
	if err != nil {
		return nil, err
	}
	admitted := map[int64][]sighting{}
	for _, row := range rows {
		s := sighting{text: row.TextID, url: row.URL}
		for _, at := range row.Times {
			if f.Year != 0 && at.In(d.Clock.Zone).Year() != f.Year {
				continue
			}
			if level := rules[row.URL].Decide(at).Level; level.Admits(f.InReadingRoom) {
				s.captures = append(
					s.captures,
					access.Rated{Capture: access.Capture{URL: row.URL, At: at.UTC()}, Level: level},
				)
			}
		}
		if len(s.captures) > 0 {
			admitted[s.text] = append(admitted[s.text], s)
		}
	}
	return admitted, nil
}
