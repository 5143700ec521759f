// Package app wires the desks, the queue and the three sites into one program.
package app

import (
	"cmp"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/extract"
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
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/system/redact"
	"github.com/waadmin/waadmin/internal/system/secret"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/web/metrics"
	"github.com/waadmin/waadmin/views/texts"
)

// Config is what the program works with.
type Config struct {
	Pool *pgxpool.Pool
	// DataDir holds unfinished files.
	DataDir string
	// Store and SecondStore are folders or s3:// addresses. The second may be empty.
	Store, SecondStore string
	// SearchURL is an OpenSearch index, or "postgres", or empty.
	SearchURL string
	// Watch is a folder from which the workers take in archive files, or empty.
	Watch  string
	Fixity fixity.Pace
	Clock  calendar.Clock
	Log    *slog.Logger
	// Secrets are kept out of the errors that pages show.
	Secrets redact.Filter
	EngineConfig
	// SecretsKey is the file of the key for profiles, under DataDir unless set.
	SecretsKey string
	Mail       mail.Server
	// MinFree is the bytes that crawls leave free on their disks.
	MinFree int64
	// FreeSpace replaces the measuring of a folder's disk, if set.
	FreeSpace func(folder string) (int64, error)
	// Backends replace the engines of their names.
	Backends map[crawl.Engine]crawl.Backend
}

// App is the desks over one database.
type App struct {
	web.Desks
	config  Config
	metrics *metrics.Metrics
}

// New makes the desks. Nothing runs until Work or Serve.
func New(c Config) (*App, error) {
	// Without workers, this client only adds jobs.
	queue, err := river.NewClient(riverpgxv5.New(c.Pool), &river.Config{Logger: c.Log})
	if err != nil {
		return nil, err
	}
	a := &App{config: c}
	a.Accounts = accounts.New(c.Pool, c.Clock)
	a.History = audit.NewLog(c.Pool)
	if a.Archive, err = c.archive(queue); err != nil {
		return nil, err
	}
	a.Outbox = mail.New(mail.Config{Pool: c.Pool, Clock: c.Clock, Queue: queue, Server: c.Mail})
	a.Resources = resources.New(resources.Config{
		Pool: c.Pool, Clock: c.Clock, Queue: queue, Accounts: a.Accounts, Outbox: a.Outbox,
		Visitor: c.visitor(), Say: c.say,
	})
	a.Contracts = contracts.New(contracts.Config{
		Pool: c.Pool, Clock: c.Clock, Resources: a.Resources, Outbox: a.Outbox, Say: c.say,
	})
	a.Access = access.New(access.Config{
		Pool: c.Pool, Clock: c.Clock, Accounts: a.Accounts, Contracts: a.Contracts, Archive: a.Archive,
	})
	a.Library = library.New(c.Pool, c.Clock)
	a.Records = dublincore.New(dublincore.Config{
		Pool: c.Pool, Clock: c.Clock, Resources: a.Resources, Contracts: a.Contracts,
		Access: a.Access, Archive: a.Archive, Say: c.say,
	})
	a.addHarvesting(queue)
	a.Quality = qa.New(qa.Config{
		Pool: c.Pool, Clock: c.Clock, Log: c.Log, Queue: queue, Harvests: a.Harvests,
		Resources: a.Resources, Access: a.Access, Archive: a.Archive,
		Chromium: c.Chromium, Replay: a.replayForChecks,
	})
	a.Harvests.Connect(a.Quality.Expect)
	a.addKeeping(queue)
	if err := a.addReading(queue); err != nil {
		return nil, err
	}
	a.Resources.Connect(resources.Above{
		Rights: a.Access.ResourcesByRights, Plan: a.Harvests.ResourcePlan, Rejected: a.Records.Rejected,
		OptedOut: a.Harvests.OptedOut,
		Mergers: []resources.Merger{
			a.Contracts.MergeResources, a.Records.Merge, a.Harvests.Merge, a.Quality.Merge,
		},
	})
	a.Imports = imports.New(imports.Config{
		Pool: c.Pool, Clock: c.Clock, Queue: queue,
		Kinds: slices.Concat(
			[]imports.Kind{a.Resources.ImportKind()}, a.Access.ImportKinds(), a.Records.ImportKinds(),
		),
	})
	a.addSeeder()
	a.addMonitoring(queue)
	return a, nil
}

func (a *App) addHarvesting(queue *river.Client[pgx.Tx]) {
	c := a.config
	engines := NewEngines(c.EngineConfig, c.workDir(), c.Log)
	maps.Copy(engines.ByName, c.Backends)
	a.Browsing = browsing.New(browsing.Config{
		Pool: c.Pool, Clock: c.Clock, Log: c.Log, Crawler: engines.BuiltIn,
		Browsertrix: engines.Browsertrix,
		Key:         secret.KeyFile(cmp.Or(c.SecretsKey, filepath.Join(c.DataDir, "secrets.key"))),
	})
	a.Harvests = harvests.New(harvests.Config{
		Pool: c.Pool, Clock: c.Clock, Log: c.Log, Queue: queue,
		Resources: a.Resources, Access: a.Access, Archive: a.Archive, Backends: engines.ByName,
		Crawler: engines.BuiltIn, Browsing: a.Browsing,
		Outbox: a.Outbox, Guard: c.Guard, Room: a.room(), Say: c.say,
	})
	a.Browsing.Connect(a.Harvests.ForBrowsing())
}

func (a *App) addReading(queue *river.Client[pgx.Tx]) error {
	c := a.config
	index, err := search.OpenIndex(c.Pool, c.SearchURL)
	a.Search = search.New(search.Config{
		Pool: c.Pool, Clock: c.Clock, Queue: queue, Archive: a.Archive, Access: a.Access,
		Resources: a.Resources, Index: index, PDFs: extract.NewPDFs(c.Clock),
	})
	a.Proxy = proxy.New(c.Pool, c.Clock)
	return err
}

func (a *App) addMonitoring(queue *river.Client[pgx.Tx]) {
	c := a.config
	a.Jobs = jobs.New(jobs.Config{Pool: c.Pool, Clock: c.Clock, Queue: queue, Secrets: c.Secrets})
	a.metrics = metrics.New(metrics.Sources{
		Pool: c.Pool, Archive: a.Archive, Fixity: a.Fixity, Harvests: a.Harvests, Jobs: a.Jobs,
		Outbox: a.Outbox, Room: a.room(),
	})
}

// Zone is the library's time zone.
func (a *App) Zone() *time.Location { return a.config.Clock.Zone }

func (c Config) say(lang, key string, args ...any) string {
	return texts.New(c.Clock.Zone, lang).T(key, args...)
}

func (c Config) visitor() *livesite.Visitor {
	return livesite.New(livesite.Config{
		Guard: c.Guard, UserAgent: cmp.Or(c.UserAgent, crawl.DefaultUserAgent), Chromium: c.Chromium,
	})
}

func (a *App) addSeeder() {
	a.Seeder = seeder.New(seeder.Config{
		Pool: a.config.Pool, Clock: a.config.Clock, Accounts: a.Accounts, Resources: a.Resources,
		Contracts: a.Contracts, Access: a.Access, Records: a.Records, Harvests: a.Harvests,
		Quality: a.Quality, Say: a.config.say,
	})
}
