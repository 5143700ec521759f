package staff

import "github.com/waadmin/waadmin/internal/web"

func (s *site) seederRoutes(_ *web.Router) {}
