// Package staff is the site on which the library's staff work. A handler
// parses, calls a desk and renders.
package staff

import (
	"context"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
)

type site struct {
	web.Config
	ping func(context.Context) error
}

// New makes the site. Ping tells /healthz whether the database answers.
func New(config web.Config, ping func(context.Context) error) *web.Router {
	s := &site{Config: config, ping: ping}
	r := web.NewRouter(config, web.Site{
		Name: "staff", URL: config.Sites.Staff, FrameSource: config.Sites.Replay,
		Admit: s.admit, Trouble: desk.Trouble,
	})
	r.Get("/healthz", web.Anyone, s.health)
	r.Get("/metrics", web.Anyone, s.metrics)
	r.Get("/", accounts.View, s.home)
	r.Get("/search", accounts.View, s.search)
	r.Get("/history/:kind/:id", accounts.View, s.showHistory)
	s.queueRoutes(r)
	s.accountRoutes(r)
	s.userRoutes(r)
	s.ssoRoutes(r)
	s.tokenRoutes(r)
	s.jobRoutes(r)
	s.settingsRoutes(r)
	s.outboxRoutes(r)
	s.importRoutes(r)
	s.listRoutes(r)
	s.resourceRoutes(r)
	s.ratingRoutes(r)
	s.inboxRoutes(r)
	s.collectionRoutes(r)
	s.publisherRoutes(r)
	s.contractRoutes(r)
	s.negotiationRoutes(r)
	s.accessRoutes(r)
	s.recordRoutes(r)
	s.catalogueRoutes(r)
	s.portalRoutes(r)
	s.harvestRoutes(r)
	s.scheduleRoutes(r)
	s.presetRoutes(r)
	s.engineRoutes(r)
	s.profileRoutes(r)
	s.remoteRoutes(r)
	s.behaviourRoutes(r)
	s.screenshotRoutes(r)
	s.runRoutes(r)
	s.resultRoutes(r)
	s.reviewRoutes(r)
	s.reportRoutes(r)
	s.problemRoutes(r)
	s.archiveRoutes(r)
	s.captureRoutes(r)
	s.textRoutes(r)
	s.seederRoutes(r)
	s.apiRoutes(r)
	return r
}

func (s *site) health(c web.Context) error {
	ctx, cancel := context.WithTimeout(c.Ctx(), 5*time.Second)
	defer cancel()
	if err := s.ping(ctx); err != nil {
		s.Log.ErrorContext(ctx, "the database does not answer", "error", err)
		return c.String(http.StatusServiceUnavailable, "the database does not answer\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
