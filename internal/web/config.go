// Package web is what the three sites share: a router on which every route is
// closed until it names who may use it, the headers, the logs and the errors.
// The sites themselves are the packages staff, portal and reader.
package web

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/accounts/sso"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/jobs"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/replay/proxy"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/internal/web/metrics"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/ui"
)

// Desks are what handlers call.
type Desks struct {
	Accounts  *accounts.Desk
	History   *audit.Log
	Outbox    *mail.Outbox
	Imports   *imports.Desk
	Resources *resources.Desk
	Contracts *contracts.Desk
	Access    *access.Desk
	Records   *dublincore.Desk
	Library   *library.Desk
	Harvests  *harvests.Desk
	Browsing  *browsing.Desk
	Quality   *qa.Desk
	Archive   *archive.Archive
	Ingests   *ingest.Desk
	Fixity    *fixity.Desk
	Exports   *exports.Desk
	Search    *search.Desk
	Proxy     *proxy.Desk
	Seeder    *seeder.Desk
	Jobs      *jobs.Desk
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
	Limits  Limits
	// Provider is nil without single sign-on, and Metrics where requests are not counted.
	Provider *sso.Provider
	Metrics  *metrics.Metrics
}

// RightsTo decides on a capture of u that was made now.
func (config Config) RightsTo(c Context, u weburl.URL) (access.Decision, error) {
	return config.Access.Decide(c.Ctx(), access.Capture{URL: u, At: config.Clock.Now()})
}

// Following sends a request for an object that was merged away, by the ID in
// its path, on to the same page of the object that it became.
func (config Config) Following(kind audit.Kind, h Handler) Handler {
	return func(c Context) error {
		err := h(c)
		if !errors.Is(err, fault.ErrNotFound) {
			return err
		}
		asked := audit.Object{Kind: kind, ID: c.ID("id")}
		next, failure := config.History.Successor(c.Ctx(), asked)
		switch {
		case failure != nil || next == asked:
			return cmp.Or(failure, err)
		case c.Request().Method == http.MethodPost:
			return fault.ErrConflict
		}
		path := strings.Replace(c.Request().URL.Path, "/"+c.Param("id"), fmt.Sprint("/", next.ID), 1)
		return c.Redirect(http.StatusMovedPermanently, path)
	}
}
