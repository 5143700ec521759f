package staff

import "github.com/waadmin/waadmin/internal/web"

func (s *site) apiRoutes(_ *web.Router) {}
