package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/resources"
)

// ResourceFilter selects resources as the list on the pages does.
type ResourceFilter struct {
	Search
	Selection  string `query:"selection" enum:"nominated,rating,accepted,rejected,postponed"`
	Rights     string `query:"rights" enum:"public,reading-room,blocked"`
	Plan       string `query:"plan" enum:"planned,unplanned"`
	Live       string `query:"live" enum:"up,moved,gone,unknown"`
	Curator    string `query:"curator" doc:"A sign-in name, @me or @none."`
	Collection int64  `query:"collection"`
	Keyword    string `query:"keyword"`
	Task       string `query:"task" enum:"rate,decide,answer" doc:"What waits for the caller."`
	Sort       string `query:"sort" enum:"newest,oldest,title,priority"`
}

func (ResourceFilter) read(ctx context.Context) resources.Filter {
	c := exchangeOf(ctx)
	return resources.FilterOf(c.Query, c.User())
}

func (a *api) listResources(ctx context.Context, _ accounts.User, in *struct {
	ResourceFilter
	Paged
},
) (resourcePage, error) {
	return a.Resources.List(ctx, in.read(ctx), in.after())
}

// View is a saved filter.
type View struct {
	ID     int64  `json:"id" readOnly:"true"`
	Name   string `json:"name"`
	Shared bool   `json:"shared"`
	Query  string `json:"query" readOnly:"true" doc:"The parameters for the list of resources."`
}

type newView struct {
	ResourceFilter
	Body View
}

// ResourceChange is one change of many resources.
type ResourceChange struct {
	IDs        []int64          `json:"ids" required:"true"`
	Action     resources.Action `json:"action" required:"true" enum:"curator,add-keywords,remove-keywords,urgent,not-urgent,collect,uncollect,decide"`
	Curator    string           `json:"curator"`
	Keywords   []string         `json:"keywords"`
	Collection int64            `json:"collection"`
	Outcome    string           `json:"outcome" enum:"accepted,rejected,postponed"`
	Reason     string           `json:"reason"`
	Until      string           `json:"until"`
}

func (a *api) viewOperations() {
	order(a, on("POST /resources/bulk", accounts.Select, "Change many resources"), a.changeResources)
	ask(a, on("GET /views", accounts.View, "List the saved views"), func(
		ctx context.Context, by accounts.User, _ *none,
	) (Page[View], error) {
		views, err := a.Resources.Views(ctx, by)
		return wholeOf(views, func(v resources.View) View {
			return View{v.ID, v.Name, v.Shared, v.Query}
		}), err
	})
	order(a, on("POST /views", accounts.View, "Save the filter in the address as a view"), func(
		ctx context.Context, by accounts.User, in *newView,
	) error {
		name := resources.ViewName{Name: in.Body.Name, Shared: in.Body.Shared}
		return a.Resources.SaveView(ctx, by, name, in.read(ctx))
	})
	order(a, on("DELETE /views/{id}", accounts.View, "Delete a view of one's own"), func(
		ctx context.Context, by accounts.User, in *One,
	) error {
		return a.Resources.RemoveView(ctx, by, in.ID)
	})
}

func (a *api) changeResources(
	ctx context.Context, by accounts.User, in *posted[ResourceChange],
) error {
	b := in.Body
	return a.Resources.ChangeAll(ctx, by, b.IDs, resources.Bulk{
		Action: b.Action, Curator: b.Curator, Keywords: joined(b.Keywords), Collection: b.Collection,
		Decision: resources.Decision{
			Outcome: resources.Selection(b.Outcome), Reason: b.Reason, Until: b.Until,
		},
	})
}
