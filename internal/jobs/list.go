package jobs

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Filter narrows a list. An empty field lets all through.
type Filter struct {
	State State
	Kind  string
}

// Listing is a page of jobs, with what the other filters would give.
type Listing struct {
	postgres.Page[Job]
	// ByState counts the jobs of the filter's kind.
	ByState map[State]int64
	Kinds   []string
}

// List gives jobs newest first, after the one with that ID.
func (d *Desk) List(
	ctx context.Context, by accounts.User, f Filter, after int64,
) (l Listing, err error) {
	defer fault.Wrap(&err, "list jobs")
	if err := by.May(accounts.Keep); err != nil {
		return l, err
	}
	counts, err := d.Counts(ctx)
	if l = f.tally(counts); err != nil || l.Total == 0 {
		return l, err
	}
	found, err := d.c.Queue.JobList(ctx, f.params(after).First(postgres.PageLimit))
	if err != nil {
		return l, err
	}
	if l.Items = postgres.Map(found.Jobs, d.jobOf); len(l.Items) > postgres.PageSize {
		l.Items, l.Next = l.Items[:postgres.PageSize], l.Items[postgres.PageSize-1].ID
	}
	return l, nil
}

func (f Filter) tally(counts []Count) Listing {
	l := Listing{ByState: map[State]int64{}}
	for i, count := range counts {
		if i == 0 || counts[i-1].Kind != count.Kind {
			l.Kinds = append(l.Kinds, count.Kind)
		}
		if f.Kind != "" && f.Kind != count.Kind {
			continue
		}
		l.ByState[count.State] += count.Jobs
		if f.State == "" || f.State == count.State {
			l.Total += count.Jobs
		}
	}
	return l
}

func (f Filter) params(after int64) *river.JobListParams {
	params := river.NewJobListParams().OrderBy(river.JobListOrderByID, river.SortOrderDesc)
	if states, known := riverStates[f.State]; known {
		params = params.States(states...)
	}
	if f.Kind != "" {
		params = params.Kinds(f.Kind)
	}
	if after != 0 {
		params = params.Where("id < @before", river.NamedArgs{"before": after})
	}
	return params
}
