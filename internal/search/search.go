package search

import (
	"context"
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
	seen, texts, err := d.find(limited, f)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return results, fault.Field("q", "too_broad")
	} else if err != nil {
		return results, err
	}
	results = group(seen, r.Page)
	results.More = texts >= MostTexts
	return results, d.describe(ctx, f.words, results.Sites)
}

// sighting is a text at an address, with the captures that the reader may see.
type sighting struct {
	text     int64
	url      weburl.URL
	captures []access.Rated
}

// find asks the index for more as long as rights or filters take too many away.
func (d *Desk) find(ctx context.Context, f filter) (seen []sighting, texts int, _ error) {
	judged := map[int64]bool{}
	for limit := MostTexts + MostTexts/5; ; limit *= 5 {
		ids, err := d.Index.Find(ctx, f.words, f.tags, limit)
		if err != nil {
			return nil, 0, err
		}
		exhausted := len(ids) < limit || limit >= mostProposed
		ids = slices.DeleteFunc(ids, func(id int64) bool { return judged[id] })
		for some := range slices.Chunk(ids, MostTexts+MostTexts/5) {
			admitted, err := d.admit(ctx, f, some)
			if err != nil {
				return nil, 0, err
			}
			for _, id := range some {
				if judged[id] = true; len(admitted[id]) > 0 {
					seen, texts = append(seen, admitted[id]...), texts+1
				}
				if texts == MostTexts {
					return seen, texts, nil
				}
			}
		}
		if exhausted {
			return seen, texts, nil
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
