package metrics

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/jobs"
)

// queue gives every state, also with no job, so that an alert sees the first one come.
func (s Sources) queue(ctx context.Context, r *reading) error {
	counts, err := s.Jobs.Counts(ctx)
	byState, failing := map[jobs.State]int64{}, map[string]int64{}
	for _, count := range counts {
		byState[count.State] += count.Jobs
		if count.State == jobs.Failed || count.State == jobs.Retrying {
			failing[count.Kind] += count.Jobs
		}
	}
	for _, state := range jobs.States() {
		add(r, "jobs", "Background jobs.", byState[state], "state", string(state))
	}
	for kind, count := range failing {
		add(r, "jobs_failing", "Jobs whose last attempt failed.", count, "kind", kind)
	}
	return err
}

func (s Sources) runs(ctx context.Context, r *reading) error {
	counts, err := s.Harvests.RunCounts(ctx)
	for state, count := range counts {
		add(r, "runs", "Runs of harvests.", count, "state", string(state))
	}
	return err
}

func (s Sources) crawls(ctx context.Context, r *reading) error {
	loads, err := s.Harvests.Loads(ctx)
	const help = "Unfinished jobs of runs that are not paused."
	for _, engine := range []crawl.Engine{
		crawl.Native, crawl.Browser, crawl.Heritrix, crawl.Browsertrix,
	} {
		load, name := loads[engine], string(engine)
		add(r, "crawl_jobs", help, load.Working, "engine", name, "state", "working")
		add(r, "crawl_jobs", help, load.Waiting, "engine", name, "state", "waiting")
		add(r, "crawl_documents_per_second", "The pace of crawls.", load.Rate, "engine", name)
	}
	return err
}

func (s Sources) engines(ctx context.Context, r *reading) error {
	engines, err := s.Harvests.Engines(ctx)
	if err != nil {
		return err
	}
	workers := map[string]bool{}
	for _, e := range engines {
		if e.Silent {
			continue
		}
		workers[e.Worker] = true
		up := 0
		if e.Trouble == "" {
			up = 1
		}
		add(r, "engine_up", "Whether an engine can work.", up,
			"engine", string(e.Engine), "name", cmp.Or(e.Name, e.Worker))
	}
	low, err := s.Harvests.LowDisks(ctx)
	add(r, "workers", "Workers that have reported lately.", len(workers))
	add(r, "workers_without_room", "Workers that wait for room on a disk.", len(low))
	return err
}
