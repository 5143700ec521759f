package api

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/views/qaviews"
)

// Result is what one seed yielded in one run, and how it is judged.
type Result struct {
	ID         int64     `json:"id"`
	Run        int64     `json:"run"`
	Resource   int64     `json:"resource,omitempty"`
	Seed       string    `json:"seed"`
	Documents  int64     `json:"documents"`
	Bytes      int64     `json:"bytes"`
	Stop       string    `json:"stop" doc:"Why the crawl ended, such as finished or document-limit."`
	Detail     string    `json:"detail,omitempty"`
	CapturedAt time.Time `json:"captured_at,omitzero"`
	Verdict    string    `json:"verdict,omitempty" enum:"pass,review,fail" doc:"A person's, or else the rules'."`
	Findings   []Finding `json:"findings"`
	Waits      bool      `json:"waits" doc:"It waits for a person's look."`
	Assignee   int64     `json:"assignee,omitempty"`
	Pinned     bool      `json:"pinned"`
	Hidden     bool      `json:"hidden"`
}

// Finding is something that the checks saw.
type Finding struct {
	Kind     string   `json:"kind"`
	Text     string   `json:"text"`
	Examples []string `json:"examples"`
	Remedies []string `json:"remedies"`
	Normal   bool     `json:"normal" doc:"It is accepted as normal for the site."`
}

func findingsOf(ctx context.Context, all findings.List) []Finding {
	return postgres.Map(all, func(f findings.Finding) Finding {
		return Finding{
			string(f.Kind), qaviews.Say(ctx, f), some(f.Examples), strs(f.Kind.Remedies()), f.Normal,
		}
	})
}

func showResult(ctx context.Context, i qa.Item) (Result, error) {
	return Result{
		ID: i.ID, Run: i.RunID, Resource: i.ResourceID, Seed: i.Seed.String(),
		Documents: i.Documents, Bytes: i.Bytes, Stop: string(i.Stop), Detail: i.Detail,
		CapturedAt: i.CapturedAt, Verdict: string(i.Verdict), Findings: findingsOf(ctx, i.Findings),
		Waits: i.Waits, Assignee: i.AssigneeID, Pinned: i.Pinned, Hidden: i.Hidden,
	}, nil
}

func (a *api) result() kind[qa.Item, Result] {
	return kind[qa.Item, Result]{
		api: a, path: "/results", name: "a result", show: showResult,
		find: func(ctx context.Context, id int64) (qa.Item, error) {
			return a.Quality.ItemFor(ctx, exchangeOf(ctx).User(), id)
		},
	}
}

type itemPage = postgres.Page[qa.Item]

type resultQuery struct {
	Search
	Paged
	Verdict  qa.Verdict    `query:"verdict" enum:"pass,review,fail" doc:"Without this or a run, those that wait for a person."`
	Run      int64         `query:"run"`
	Finding  findings.Kind `query:"finding"`
	Assignee int64         `query:"assignee"`
}

type runResultQuery struct {
	PagedIn
	Search
	Stop crawl.Stop `query:"stop"`
}

// Report sums up the checks of a run.
type Report struct {
	Run      int64            `json:"run"`
	Verdicts map[string]int64 `json:"verdicts"`
	Findings map[string]int64 `json:"findings"`
}

func reportOf(r qa.Report) Report {
	out := Report{r.ID, map[string]int64{}, map[string]int64{}}
	for _, verdict := range findings.Verdicts() {
		out.Verdicts[string(verdict)] = r.Verdicts[verdict]
	}
	for _, k := range r.Kinds {
		out.Findings[string(k.Kind)] = k.Count
	}
	return out
}

func (a *api) resultOperations() {
	k, run, resource, harvest := a.result(), a.run(), a.resource(), a.harvest()
	list(k, on("GET /results", accounts.View, "List checked results, worst first"), func(
		ctx context.Context, by accounts.User, in *resultQuery,
	) (itemPage, error) {
		return a.Quality.List(ctx, by, qa.Filter{
			Verdict: in.Verdict, RunID: in.Run, Kind: in.Finding, Query: in.Query,
			AssigneeID: in.Assignee,
		}, in.after())
	})
	list(k, run.at("GET results", accounts.View, "List a run's results"), a.resultsOfRun)
	list(k, resource.at("GET results", accounts.View, "List a resource's results"), func(
		ctx context.Context, _ accounts.User, in *PagedIn,
	) (itemPage, error) {
		page, err := a.Harvests.ResultsOfResource(ctx, in.ID, in.after())
		return a.Quality.AssessPage(ctx, page, cmp.Or(err, resource.exists(ctx, in.ID)))
	})
	k.readable(accounts.View)
	about(run, run.at("GET report", accounts.View, "Sum up a run's checks"), func(
		ctx context.Context, id int64, _ harvests.Run,
	) (Report, error) {
		report, err := a.Quality.Report(ctx, id)
		return reportOf(report), err
	})
	parts(harvest, harvest.at("GET trends", accounts.View, "Sum up a harvest's latest runs"),
		a.Quality.Trends, reportOf)
}

func (a *api) resultsOfRun(
	ctx context.Context, by accounts.User, in *runResultQuery,
) (itemPage, error) {
	run, err := a.Harvests.Run(ctx, in.ID)
	if err := cmp.Or(err, by.May(run.SeedsNeed())); err != nil {
		return itemPage{}, err
	}
	filter := harvests.ResultFilter{Query: in.Query, Stop: in.Stop}
	page, err := a.Harvests.ResultsOfRun(ctx, run.ID, filter, in.after())
	return a.Quality.AssessPage(ctx, page, err)
}
