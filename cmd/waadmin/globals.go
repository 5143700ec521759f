package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
)

// globals say where the archive is. They may stand before or after the command.
type globals struct {
	Data        string `placeholder:"DIR" help:"The archive's folder (default: ~/.local/share/waadmin/archive)."`
	DatabaseURL string `placeholder:"URL" help:"A PostgreSQL server to use in place of the private one."`
	Store       string `placeholder:"DIR|URL" help:"The folder or s3:// address for archive files (default: files, under --data)."`
	SecondStore string `placeholder:"DIR|URL" help:"Another store, for a second copy of every file."`
	SearchURL   string `placeholder:"URL" help:"An OpenSearch index for the full text, in place of PostgreSQL."`
	SecretsKey  string `placeholder:"FILE" help:"The key under which profiles are encrypted (default: secrets.key, under --data)."`
	TimeZone    string `default:"Local" help:"The library's time zone, such as Europe/Prague."`
	MinFreeMB   int64  `default:"1000" help:"Harvests pause while a disk has fewer megabytes free."`
	reachFlags
	engineFlags
	LogLevel  slog.Level `default:"info" help:"debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"How the log is written."`
}

// folder is --data, or else the folder of that name in the user's data.
func (g *globals) folder(name string) (string, error) {
	if g.Data != "" {
		return filepath.Abs(g.Data)
	}
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "waadmin", name), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("name the archive's folder with --data: %w", err)
	}
	return filepath.Join(home, ".local", "share", "waadmin", name), nil
}

func (g *globals) logger(con console) *slog.Logger {
	options := &slog.HandlerOptions{Level: g.LogLevel, ReplaceAttr: secrets().Attr}
	if g.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(con.err, options))
	}
	return slog.New(slog.NewTextHandler(con.err, options))
}

// config checks the flags, and touches nothing.
func (g *globals) config(con console, folder string) (c app.Config, err error) {
	if c.DataDir, err = g.folder(folder); err != nil {
		return c, err
	}
	c.Store = cmp.Or(g.Store, filepath.Join(c.DataDir, "files"))
	c.SecondStore, c.SearchURL = g.SecondStore, g.SearchURL
	c.Clock = calendar.Clock{Clock: clockwork.NewRealClock()}
	if c.Clock.Zone, err = time.LoadLocation(g.TimeZone); err != nil {
		return c, fmt.Errorf("--time-zone: %w", err)
	}
	c.Log, c.MinFree = g.logger(con), g.MinFreeMB*1e6
	c.SecretsKey = cmp.Or(g.SecretsKey, filepath.Join(c.DataDir, "secrets.key"))
	c.EngineConfig, err = g.engines()
	return c, err
}

func (g *globals) database(c app.Config) postgres.Config {
	return postgres.Config{URL: g.DatabaseURL, DataDir: c.DataDir, Log: c.Log}
}

// open runs do on the archive, and then lets go of the database.
func (g *globals) open(ctx context.Context, c app.Config, do func(*app.App) error) (err error) {
	if err := cmp.Or(checkOwner(c.Store), checkOwner(c.SecondStore)); err != nil {
		return err
	}
	database, err := postgres.Open(ctx, g.database(c))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	c.Pool = database.Pool
	a, err := app.New(c)
	if err != nil {
		return err
	}
	return do(a)
}

// checkOwner keeps root from leaving files that the archive's own user cannot read.
func checkOwner(store string) error {
	var stat syscall.Stat_t
	if os.Geteuid() == 0 && syscall.Stat(store, &stat) == nil && stat.Uid != 0 {
		return fmt.Errorf("%s belongs to the user with ID %d; run waadmin as that user, not as root",
			store, stat.Uid)
	}
	return nil
}

// hush has only what goes wrong logged, unless more is asked for.
func (g *globals) hush() {
	if g.LogLevel == slog.LevelInfo {
		g.LogLevel = slog.LevelWarn
	}
}

// briefly is open for a command that does one thing and ends.
func (g *globals) briefly(ctx context.Context, con console, do func(*app.App) error) error {
	g.hush()
	config, err := g.config(con, "archive")
	if err != nil {
		return err
	}
	_, missing := os.Stat(filepath.Join(config.DataDir, "postgres"))
	return g.open(ctx, config, func(a *app.App) error {
		// A mistyped --data must not pass for the real archive.
		if missing != nil && g.DatabaseURL == "" {
			fmt.Fprintf(con.err, "waadmin: made a new, empty archive in %s\n", config.DataDir)
		}
		return do(a)
	})
}
