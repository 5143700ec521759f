package harvests

import (
	"context"
	"maps"
	"slices"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Jobs are filled by the documents that their sites are expected to give.
const (
	jobDocuments = 50_000
	// A site weighs at least this much, so that a job has 500 at most.
	leastWeight = 100
	// These are for a site that was never harvested. Most domains are small, or empty.
	unknownSite, unknownDomain = 2000, 250
)

// plan is seeds shared out among jobs.
type plan struct {
	seeds []seed
	jobOf map[string]int32
	// expected are the documents of each job, which are numbered from 1.
	expected []int64
}

// split puts all the seeds of a registered domain into one job.
func split(ctx context.Context, tx db.DBTX, kind Kind, seeds []seed, limit int64) (plan, error) {
	unknown := int64(unknownSite)
	if kind == Domain {
		unknown = unknownDomain
	}
	sizes := slices.Repeat([]int64{min(unknown, limit)}, len(seeds))
	err := eachLastResult(ctx, tx, seeds, true, func(i int, last db.LastResultsRow) {
		switch crawl.Stop(last.Stop) {
		case crawl.Finished, crawl.HopLimit, crawl.Moved:
			sizes[i] = min(last.Documents, limit)
		case crawl.DocumentLimit, crawl.ByteLimit, crawl.TimeLimit:
			sizes[i] = min(4*last.Documents, limit)
		}
	})
	bySite := map[string]int64{}
	for i, s := range seeds {
		bySite[s.Site] += sizes[i]
	}
	p, weight := plan{seeds: seeds, jobOf: make(map[string]int32, len(bySite))}, int64(jobDocuments)
	for _, site := range slices.Sorted(maps.Keys(bySite)) {
		own := max(bySite[site], leastWeight)
		if weight += own; weight > jobDocuments {
			p.expected, weight = append(p.expected, 0), own
		}
		p.jobOf[site] = int32(len(p.expected))
		p.expected[len(p.expected)-1] += bySite[site]
	}
	return p, err
}

// Outline is what a run would be.
type Outline struct {
	Seeds int `json:"seeds"`
	Jobs  int `json:"jobs"`
}

// Plan says what a run would be if it started now. It stores and fetches nothing.
func (d *Desk) Plan(ctx context.Context, h Harvest) (_ Outline, err error) {
	defer fault.Wrap(&err, "plan harvest %q", h.Name)
	w, err := d.wanted(ctx, d.pool, h, false)
	if err != nil {
		return Outline{}, err
	}
	p, err := split(ctx, d.pool, h.Kind, w.seeds, h.policyOfStep(1).MaxDocuments)
	return Outline{len(p.seeds), len(p.expected)}, err
}

// CountSeeds is the seeds of Plan, or postgres.Many where it would take long to find them all.
func (d *Desk) CountSeeds(ctx context.Context, h Harvest) (_ int64, err error) {
	defer fault.Wrap(&err, "count the seeds of harvest %q", h.Name)
	const mostFound = postgres.Many
	ids, err := d.inView(ctx, h, 0, mostFound)
	if h.CollectionID != 0 {
		ids, err = d.resources.Collected(ctx, h.CollectionID)
	}
	if err != nil {
		return 0, err
	}
	taken, err := db.New(postgres.Replan(d.pool)).CountTaken(ctx, db.CountTakenParams{
		Frequency: string(h.Frequency), AllAccepted: h.AllAccepted, Viewed: ids,
		Today: d.clock.Today(), MaxRows: mostFound,
	})
	if err != nil || taken == mostFound {
		return postgres.Many, err
	}
	w, err := d.wanted(ctx, d.pool, h, false)
	return int64(len(w.seeds)), err
}

// policyOfStep has the full limit for any step but those before the last.
func (h Harvest) policyOfStep(step int32) Policy {
	p := h.Policy()
	if step >= 1 && int(step) <= len(h.Steps) {
		p.MaxDocuments = min(h.Steps[step-1], p.MaxDocuments)
	}
	return p
}

func (p plan) store(ctx context.Context, q *db.Queries, runID int64) ([]jobID, error) {
	for batch := range slices.Chunk(p.seeds, seedBatch) {
		rows := db.InsertResultsParams{RunID: runID}
		for _, s := range batch {
			rows.Jobs = append(rows.Jobs, p.jobOf[s.Site])
			rows.ResourceIds = append(rows.ResourceIds, s.ResourceID)
			rows.Urls, rows.Scopes = append(rows.Urls, s.URL), append(rows.Scopes, s.Scope)
			rows.Keys, rows.Sites = append(rows.Keys, s.Key), append(rows.Sites, s.Site)
		}
		if err := q.InsertResults(ctx, rows); err != nil {
			return nil, err
		}
	}
	if err := q.SealRun(ctx, runID); err != nil {
		return nil, err
	}
	jobs, err := q.InsertJobs(ctx, db.InsertJobsParams{RunID: runID, Expected: p.expected})
	return postgres.Map(jobs, toJobID), err
}
