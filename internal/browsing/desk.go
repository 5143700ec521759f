// Package browsing is the desk for what browsers need beyond a preset: profiles, the
// behaviours of sites, and the remote browser in which people sign in or record.
package browsing

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"golang.org/x/sync/semaphore"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// Config is what the desk works with.
type Config struct {
	Pool    *pgxpool.Pool
	Clock   calendar.Clock
	Log     *slog.Logger
	Key     secret.KeyFile
	Crawler *native.Crawler
	// Browsertrix checks that engine's profiles.
	Browsertrix crawl.Viewer
}

// Above is what the desk needs from the harvests.
type Above struct {
	// Settings are those that hold for every crawl.
	Settings func(context.Context) (crawl.Settings, error)
	// Expired asks for a profile to be renewed.
	Expired func(context.Context, pgx.Tx, Profile) error
	// Renamed hands on a new name, and Release refuses to delete a profile that is in use.
	Renamed func(context.Context, pgx.Tx, Profile) error
	Release func(context.Context, pgx.Tx, Profile) error
}

// Desk manages profiles, behaviours and remote browsers.
type Desk struct {
	config  Config
	above   Above
	remotes remotes
	// trials lets only a few people try a page at once.
	trials *semaphore.Weighted
}

// New makes the desk. Connect must follow.
func New(c Config) *Desk { return &Desk{config: c, trials: semaphore.NewWeighted(maxRemotes)} }

// Connect gives the desk what it needs from above.
func (d *Desk) Connect(above Above) { d.above = above }

type checkArgs struct{}

func (checkArgs) Kind() string { return "browsing.check" }

// AddWorkers adds the periodic check of profiles.
func (d *Desk) AddWorkers(config *river.Config) {
	postgres.AddPeriodic[checkArgs](config, 5*time.Minute, d.CheckDue)
}

func (d *Desk) note(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string, o audit.Object, name string,
	changes ...audit.Change,
) error {
	return audit.Write(ctx, tx, audit.Entry{
		At: d.config.Clock.Now(), By: by, Action: action, Subject: o, Name: name, Changes: changes,
	})
}

func nameTaken(err error) error {
	if postgres.Violates(err, "profiles_name_key") || postgres.Violates(err, "behaviours_name_key") {
		return fault.Field("name", "name_taken")
	}
	return err
}

// job is for a browser outside any harvest.
func (d *Desk) job(ctx context.Context, p *crawl.Profile) (crawl.Job, error) {
	settings, err := d.above.Settings(ctx)
	return crawl.Job{Name: "view", Settings: settings, Profile: p}, err
}

// isOurFault reports whether a browser's error says nothing of the page.
func isOurFault(err error) bool {
	_, mustWait := errors.AsType[crawl.NotNow](err)
	return mustWait || errors.Is(err, browser.ErrStart)
}

// noBrowser tells a person that this server's browser is out of order.
func noBrowser(err error) error { return fault.Field(fault.Whole, "no_browser", err.Error()) }
