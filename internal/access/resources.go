package access

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/access/db"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const levelBatch = 2000

func capturesOf(batch []archive.Capture) []Capture {
	return postgres.Map(batch, func(c archive.Capture) Capture { return Capture{c.URL, c.At} })
}

// levels decides on many captures. Those of one address should follow each other.
func (d *Desk) levels(ctx context.Context, list []Capture) (levels []Level, _ error) {
	for batch := range slices.Chunk(list, levelBatch) {
		urls := slices.Compact(postgres.Map(batch, func(c Capture) weburl.URL { return c.URL }))
		rules, err := d.RulesOfAll(ctx, urls)
		if err != nil {
			return nil, err
		}
		for _, c := range batch {
			if rules[0].URL != c.URL {
				rules = rules[1:]
			}
			levels = append(levels, rules[0].Decide(c.At).Level)
		}
	}
	return levels, nil
}

// ResourcesByRights gives the IDs of those among some resources whose main seed, if captured
// now, would be public, and of those where it would be blocked.
func (d *Desk) ResourcesByRights(
	ctx context.Context, among []int64,
) (public, blocked []int64, err error) {
	defer fault.Wrap(&err, "sort resources by their rights")
	covered, err := d.contracts.SeedsInForce(ctx, among)
	if err != nil {
		return nil, nil, err
	}
	doubtful, err := db.New(d.pool).MainSeedsNearTakedowns(ctx, among)
	if err != nil {
		return nil, nil, err
	}
	type seed = db.MainSeedsNearTakedownsRow
	levelOf := map[int64]Level{}
	for _, s := range covered {
		if levelOf[s.ResourceID] = Public; !s.Plain {
			doubtful = append(doubtful, seed{ResourceID: s.ResourceID, URL: s.URL})
		}
	}
	levels, err := d.levels(ctx, postgres.Map(doubtful, func(s seed) Capture {
		return Capture{s.URL, d.clock.Now()}
	}))
	for i, level := range levels {
		levelOf[doubtful[i].ResourceID] = level
	}
	byLevel := map[Level][]int64{}
	for id, level := range levelOf {
		byLevel[level] = append(byLevel[level], id)
	}
	return byLevel[Public], byLevel[Blocked], err
}

func (d *Desk) seedsIn(
	ctx context.Context, ranges []weburl.KeyRange,
) ([]db.SeedsInRangesRow, error) {
	var params db.SeedsInRangesParams
	for _, r := range ranges {
		params.Starts, params.Ends = append(params.Starts, r.Start), append(params.Ends, r.End)
	}
	return db.New(d.pool).SeedsInRanges(ctx, params)
}
