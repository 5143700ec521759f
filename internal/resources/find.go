package resources

import (
	"cmp"
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/livesite"
)

// List gives the page of resources after the one with that ID.
func (d *Desk) List(
	ctx context.Context, f Filter, after int64,
) (p postgres.Page[Resource], err error) {
	defer fault.Wrap(&err, "list resources")
	l, err := d.list(ctx, f)
	if err != nil {
		return p, err
	}
	count := postgres.Counter(l.Count)
	if f == (Filter{Selection: f.Selection, Order: f.Order, User: f.User}) {
		count = postgres.Tallied("selection", 0, f.Selection)
	}
	return postgres.PageOf(ctx, d.pool, l, after, count, d.Resources)
}

// Matching gives the IDs of the first resources that the filter selects. A long
// job works from these, so that what changes meanwhile cannot shift its list.
func (d *Desk) Matching(ctx context.Context, f Filter, most int32) (_ []int64, err error) {
	defer fault.Wrap(&err, "find resources")
	l, err := d.list(ctx, f)
	if err != nil {
		return nil, err
	}
	return l.IDs(ctx, d.pool, 0, int64(most))
}

// Counts gives the number of resources in each state of selection.
func (d *Desk) Counts(ctx context.Context) (_ map[Selection]int64, err error) {
	defer fault.Wrap(&err, "count resources")
	return postgres.Tally[Selection](ctx, d.pool, "selection", 0)
}

func (d *Desk) list(ctx context.Context, f Filter) (_ *postgres.List, err error) {
	l := &postgres.List{
		From: "resources r", ID: "r.id", Descending: f.Order == "",
		Order: map[Order][]string{ByTitle: {"r.title"}, ByPriority: {"r.priority"}}[f.Order],
		Args: postgres.Args{
			"selection": f.Selection, "keyword": keywordKey(f.Keyword), "curator": f.Curator,
			"user": f.User, "only": f.Only, "roles": curatorRoles(), "today": d.clock.Today(),
		},
	}
	l.Where(f.Only != 0, "r.id = @only")
	l.Where(f.Selection != "", "r.selection = @selection")
	l.Where(true, l.Like("r.search", SearchPatterns(f.Query)))
	l.Where(f.Keyword != "", "r.keyword_keys <> '{}' AND r.keyword_keys @> ARRAY[@keyword::text]")
	byCurator(l, f)
	byTask(l, f.Task)
	byLiveness(l, f.Live)
	d.byRights(l, f.Rights)
	if f.Collection != 0 {
		ids, err := d.Collected(ctx, f.Collection)
		if err != nil {
			return nil, err
		}
		l.Args["collected"] = ids
		l.Where(true, "r.id = ANY(@collected)")
	}
	if f.Plan == "" {
		return l, nil
	}
	return l, d.byPlan(ctx, l, f.Plan == "planned")
}

func byCurator(l *postgres.List, f Filter) {
	l.Where(f.Curator == Nobody, "r.curator_id IS NULL")
	l.Where(f.Curator == Me, "r.curator_id = @user")
	l.Where(!slices.Contains([]string{"", Nobody, Me}, f.Curator),
		"r.curator_id = (SELECT id FROM users WHERE name = @curator)")
}

func byTask(l *postgres.List, task Task) {
	const ratings = "FROM ratings v WHERE v.resource_id = r.id AND v.round = r.round"
	l.Where(task == ToRate, `r.selection IN ('nominated', 'rating')
		AND NOT EXISTS (SELECT `+ratings+` AND v.user_id = @user OFFSET 0)`)
	l.Where(task == ToDecide || task == ToAnswer, `coalesce(r.curator_id, @user) = @user
		OR r.curator_id IN (SELECT id FROM users WHERE disabled OR NOT roles && @roles)`)
	l.Where(task == ToDecide, `r.selection = 'rating'
		AND (SELECT quorum FROM selection_settings) <= (SELECT count(*) `+ratings+`)`)
	l.Where(task == ToAnswer, `r.selection = 'accepted' AND r.id = ANY(ARRAY(
		SELECT s.resource_id FROM liveness l JOIN seeds s ON s.id = l.seed_id
		WHERE NOT l.answered AND coalesce(s.ends_on >= @today, true)))`)
}

func byLiveness(l *postgres.List, state livesite.State) {
	const known = `EXISTS (SELECT FROM seeds s JOIN liveness l ON l.seed_id = s.id
		WHERE s.resource_id = r.id AND s.main AND `
	l.Args["live"] = state
	l.Where(state == livesite.Unknown, "NOT "+known+"l.state <> 'unknown' OFFSET 0)")
	l.Where(state != livesite.Unknown && state != "", known+"l.state = @live OFFSET 0)")
	if state == livesite.Moved || state == livesite.Gone {
		narrow(l, Shortlist(state))
	}
}

// byRights leaves the decision to the desk above, a batch at a time.
func (d *Desk) byRights(l *postgres.List, level string) {
	switch level {
	case "":
		return
	case "public", "blocked":
		narrow(l, Shortlist("maybe-"+level))
	}
	l.Sieve = func(ctx context.Context, ids []int64) ([]int64, error) {
		public, blocked, err := d.above.Rights(ctx, ids)
		levels := map[int64]string{}
		for name, own := range map[string][]int64{"public": public, "blocked": blocked} {
			for _, id := range own {
				levels[id] = name
			}
		}
		return slices.DeleteFunc(ids, func(id int64) bool {
			return cmp.Or(levels[id], "reading-room") != level
		}), err
	}
}
