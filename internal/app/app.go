// Package app wires the desks, the queue and the three sites into one program.
package app

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/reach"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
)

// Config is what the program works with.
type Config struct {
	Pool *pgxpool.Pool
	// DataDir holds the crawler's unfinished files, and StoreDir the archive's.
	DataDir, StoreDir string
	Clock             calendar.Clock
	Log               *slog.Logger
	Guard             reach.Guard
	UserAgent         string
	// Backends replace the built-in crawler, if set.
	Backends map[crawl.Engine]crawl.Backend
}

// App is the desks over one database.
type App struct {
	web.Desks
	config Config
}

// New makes the desks. Nothing runs until Work or Serve.
func New(c Config) (*App, error) {
	store, err := archive.OpenFolder(c.StoreDir)
	if err != nil {
		return nil, err
	}
	// Without workers, this client only adds jobs.
	queue, err := river.NewClient(riverpgxv5.New(c.Pool), &river.Config{Logger: c.Log})
	if err != nil {
		return nil, err
	}
	a := &App{config: c}
	a.Accounts = accounts.New(c.Pool, c.Clock)
	a.History = audit.NewLog(c.Pool)
	a.Archive = archive.New(c.Pool, store, c.Clock)
	a.Resources = resources.New(c.Pool, c.Clock)
	a.Contracts = contracts.New(c.Pool, c.Clock, a.Resources)
	a.Access = access.New(a.Contracts)
	a.Records = dublincore.New(c.Pool, c.Clock, a.Resources)
	a.Harvests = harvests.New(harvests.Config{
		Pool: c.Pool, Clock: c.Clock, Log: c.Log, Queue: queue,
		Resources: a.Resources, Archive: a.Archive, Backends: c.backends(),
	})
	a.Quality = qa.New(c.Pool, c.Clock, a.Harvests)
	return a, nil
}

func (c Config) backends() map[crawl.Engine]crawl.Backend {
	if c.Backends != nil {
		return c.Backends
	}
	// A capture's time is evidence, so it comes from the real clock alone.
	return map[crawl.Engine]crawl.Backend{crawl.Native: native.New(native.Config{
		Guard: c.Guard, Clock: clockwork.NewRealClock(), UserAgent: c.UserAgent,
		WorkDir: c.workDir(),
	})}
}

func (c Config) workDir() string { return filepath.Join(c.DataDir, "work") }

// CheckFolders finds now what would otherwise fail the first crawl or replay.
func (a *App) CheckFolders(ctx context.Context) error {
	dir := a.config.workDir()
	err := os.MkdirAll(dir, 0o750)
	if err == nil {
		err = unix.Access(dir, unix.W_OK)
	}
	if err != nil {
		return fmt.Errorf("cannot keep a crawl's files in %s: %w", dir, err)
	}
	return a.Archive.CheckStore(ctx)
}
