package harvests

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// seed is one that a run may take. It stays text, since a national domain has millions.
type seed struct {
	URL, Scope, Key, Site string
	ResourceID            int64
}

func (s seed) address() (weburl.URL, error) { return weburl.Parse(s.URL) }

// wanted are a harvest's seeds of today.
type wanted struct {
	seeds []seed
	// since gives when a resource was last asked to be harvested once.
	since map[int64]time.Time
}

// wanted finds them. With onlyUntried, it may leave out those that a run has taken.
func (d *Desk) wanted(
	ctx context.Context, tx postgres.Handle, h Harvest, onlyUntried bool,
) (w wanted, err error) {
	ids, err := d.inView(ctx, h, 0, math.MaxInt32)
	if err != nil {
		return w, err
	}
	members, loose, err := d.collected(ctx, h)
	if err != nil {
		return w, err
	}
	q := db.New(postgres.Replan(tx))
	rows, err := q.WantedSeeds(ctx, db.WantedSeedsParams{
		Frequency: string(h.Frequency), AllAccepted: h.AllAccepted, Scope: string(h.Scope),
		OnlyUntried: onlyUntried, Today: d.clock.Today(),
		ResourceIds: slices.Concat(h.Chosen, ids, members),
	})
	if err != nil {
		return w, err
	}
	w.since = map[int64]time.Time{}
	for _, row := range rows {
		w.seeds = append(w.seeds, seed{row.URL, row.Scope, row.Key, row.Site, row.ResourceID})
		w.since[row.ResourceID] = row.Since
	}
	listed, err := q.ListedSeeds(ctx, h.ID)
	w.seeds = slices.Concat(w.seeds, loose, postgres.Map(listed, func(row db.ListedSeedsRow) seed {
		return seed(row)
	}))
	w.seeds = distinct(w.seeds, h.Kind)
	return w, err
}

// collected gives a collection's accepted resources, and the seeds of all its
// other members. An event does not wait for a rating; only a refusal keeps a site out.
func (d *Desk) collected(ctx context.Context, h Harvest) (ids []int64, seeds []seed, _ error) {
	if h.CollectionID == 0 {
		return nil, nil, nil
	}
	err := d.resources.EachMember(ctx, h.CollectionID, func(
		_ resources.Branch, batch []resources.Member,
	) error {
		for _, m := range batch {
			switch s, whole := m.Scope(), m.Seed.URL.IsZero(); {
			case whole && m.Resource.Selection == resources.Accepted:
				ids = append(ids, m.Resource.ID)
			case !whole || m.Resource.Selection != resources.Rejected:
				scope := string(cmp.Or(h.Scope, s.Kind))
				seeds = append(seeds, seed{s.URL.String(), scope, s.URL.Key(), s.URL.Site(), m.Resource.ID})
			}
		}
		return nil
	})
	return ids, seeds, err
}

// distinct keeps the first of each seed. In a registrar's list, "www" makes no other.
func distinct(seeds []seed, kind Kind) []seed {
	seen := make(map[[2]string]bool, len(seeds))
	return slices.DeleteFunc(seeds, func(s seed) bool {
		name := [2]string{s.URL, s.Scope}
		if kind == Domain {
			name[0] = s.Key
		}
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}

// eachLastResult visits the latest result of each seed that has one.
func eachLastResult(
	ctx context.Context, tx db.DBTX, seeds []seed, domainsToo bool,
	visit func(i int, last db.LastResultsRow),
) error {
	for start := 0; start < len(seeds); start += seedBatch {
		keys := postgres.Map(seeds[start:min(start+seedBatch, len(seeds))], func(s seed) string {
			return s.Key
		})
		rows, err := db.New(tx).LastResults(ctx, db.LastResultsParams{
			Keys: keys, DomainsToo: domainsToo,
		})
		if err != nil {
			return err
		}
		for _, row := range rows {
			visit(start+int(row.Place)-1, row)
		}
	}
	return nil
}

// untried keeps the seeds that no run has taken. The glance of a domain harvest does not count.
func (w wanted) untried(ctx context.Context, tx db.DBTX) ([]seed, error) {
	err := eachLastResult(ctx, tx, w.seeds, false, func(i int, last db.LastResultsRow) {
		if !last.StartedAt.Before(w.since[w.seeds[i].ResourceID]) {
			w.seeds[i] = seed{}
		}
	})
	return slices.DeleteFunc(w.seeds, func(s seed) bool { return s == seed{} }), err
}

func seedsOfRun(ctx context.Context, tx db.DBTX, runID int64, stops ...crawl.Stop) ([]seed, error) {
	params := db.SeedsOfRunParams{RunID: runID, Stops: postgres.Map(stops, func(s crawl.Stop) string {
		return string(s)
	})}
	rows, err := db.New(tx).SeedsOfRun(ctx, params)
	return postgres.Map(rows, func(row db.SeedsOfRunRow) seed { return seed(row) }), err
}
