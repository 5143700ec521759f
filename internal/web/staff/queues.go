package staff

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/homeviews"
	"github.com/waadmin/waadmin/views/ui"
)

type resourcePage = postgres.Page[resources.Resource]

// queue is the resources that wait for a task at one desk.
type queue struct {
	key, path string
	section   desk.Section
	task      desk.Task
	list      func(ctx context.Context, after int64) (resourcePage, error)
}

func (s *site) queues() []queue {
	return []queue{
		{"queue.rate", "/resources/waiting", desk.Resources, desk.ToRate, s.mine(resources.ToRate)},
		{"queue.decide", "/resources/rated", desk.Resources, desk.ToDecide, s.mine(resources.ToDecide)},
		{"queue.answer", "/resources/lost", desk.Resources, desk.ToAnswer, s.mine(resources.ToAnswer)},
		{"queue.contract", "/contracts/waiting", desk.Contracts, desk.ToContract, s.Contracts.Waiting},
		{"queue.sign", "/contracts/unsigned", desk.Contracts, desk.ToSign, s.Contracts.Unsigned},
		{"queue.record", "/records/waiting", desk.Catalogue, desk.ToCatalogue, s.Records.Waiting},
		{"queue.publish", "/records/drafted", desk.Catalogue, desk.ToPublish, s.Records.Drafted},
		{"queue.harvest", "/harvests/waiting", desk.Harvests, desk.ToHarvest, s.Harvests.Waiting},
	}
}

// mine lists the resources that wait for the visitor to do a curator's task.
func (s *site) mine(task resources.Task) func(context.Context, int64) (resourcePage, error) {
	return func(ctx context.Context, after int64) (resourcePage, error) {
		f := resources.Filter{Task: task, Order: resources.ByPriority, User: ui.VisitOf(ctx).User.ID}
		return s.Resources.List(ctx, f, after)
	}
}

func (s *site) queueRoutes(r *web.Router) {
	for _, q := range s.queues() {
		r.Get(q.path, accounts.View, func(c web.Context) error {
			page, err := q.list(c.Ctx(), c.After())
			if err != nil {
				return err
			}
			return c.Show(desk.WaitingPage(q.section, q.key, page, q.task))
		})
	}
}

// queuesOf gives the queues in which work waits for this user.
func (s *site) queuesOf(c web.Context) (mine []homeviews.Queue, _ error) {
	for _, q := range s.queues() {
		if !q.task.Mine(c.Ctx()) {
			continue
		}
		page, err := q.list(c.Ctx(), 0)
		if err != nil {
			return nil, err
		}
		if page.Total > 0 {
			mine = append(mine, homeviews.Queue{Key: q.key, Href: q.path, Task: q.task, Page: page})
		}
	}
	return mine, nil
}
