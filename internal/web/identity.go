package web

import (
	"cmp"
	"context"
	"fmt"

	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

const logoPath = "/_wa/logo"

// PortalSettings are the library's, with the addresses of this server's sites.
func (config Config) PortalSettings(ctx context.Context) (library.Settings, error) {
	s, err := config.Library.Settings(ctx)
	s.PortalURL, s.ReplayURL = config.Sites.Portal, config.Sites.Replay
	return s, err
}

// identity falls back on the standard name, since the page of an error needs one too.
func (r *Router) identity(ctx context.Context, l texts.Locale) ui.Identity {
	s, _ := r.config.Library.Settings(ctx)
	id := ui.Identity{
		Name:        cmp.Or(s.Text("name", l.Lang), l.T("portal.name")),
		Institution: s.Text("institution", l.Lang),
	}
	if s.HasLogo {
		id.Logo = fmt.Sprint(logoPath, "?v=", s.Version)
	}
	return id
}

func (r *Router) logo(c Context) error {
	logo, err := r.config.Library.Logo(c.Ctx())
	if err != nil {
		return err
	}
	return c.SendPicture(logo.MediaType, logo.Content)
}
