package staff

import (
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/web/api"
)

func (s *site) apiRoutes(r *web.Router) {
	serve := api.New(s.Config)
	r.Mount("/api", serve)
	r.Mount("/wasapi", serve)
}
