// Package web is what the three sites share: a router on which every route is
// closed until it names who may use it, the headers, the logs and the errors.
// The sites themselves are the packages staff, portal and reader.
package web

import (
	"log/slog"
	"net/netip"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/ui"
)

// Desks are what handlers call.
type Desks struct {
	Accounts  *accounts.Desk
	History   *audit.Log
	Resources *resources.Desk
	Contracts *contracts.Desk
	Access    *access.Desk
	Records   *dublincore.Desk
	Harvests  *harvests.Desk
	Quality   *qa.Desk
	Archive   *archive.Archive
}

// Config is what a site is made from.
type Config struct {
	Desks
	Clock calendar.Clock
	Log   *slog.Logger
	Sites ui.Sites
	// ReadingRoom is the library's own addresses.
	ReadingRoom []netip.Prefix
	// Proxies are the only peers whose X-Forwarded-For is believed.
	Proxies []netip.Prefix
}

// RightsTo decides on a capture of u that was made now.
func (config Config) RightsTo(c Context, u weburl.URL) (access.Decision, error) {
	return config.Access.Decide(c.Ctx(), access.Capture{URL: u, At: config.Clock.Now()})
}
