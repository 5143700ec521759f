package app

import (
	"log/slog"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browsertrix"
	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/system/reach"
)

// Engines are the crawlers of one process.
type Engines struct {
	BuiltIn     *native.Crawler
	Browsertrix *browsertrix.Backend
	ByName      map[crawl.Engine]crawl.Backend
}

// EngineConfig says which crawlers there are, and what they may do.
type EngineConfig struct {
	Guard     reach.Guard
	UserAgent string
	// Chromium is the program for thumbnails and the built-in browser, or empty.
	Chromium    string
	Heritrix    []*heritrix.Engine
	Browsertrix browsertrix.Command
}

// NewEngines makes them, with a folder for their unfinished files.
func NewEngines(c EngineConfig, workDir string, log *slog.Logger) Engines {
	// A capture's time is evidence, so it comes from the real clock alone.
	clock := clockwork.NewRealClock()
	shared := outside.Config{Guard: c.Guard, Clock: clock, WorkDir: workDir, UserAgent: c.UserAgent}
	e := Engines{
		BuiltIn: native.New(native.Config{
			Guard: c.Guard, Clock: clock, WorkDir: workDir, UserAgent: c.UserAgent,
			Chromium: c.Chromium, Log: log,
		}),
		Browsertrix: browsertrix.New(browsertrix.Config{Config: shared, Command: c.Browsertrix}),
	}
	e.ByName = map[crawl.Engine]crawl.Backend{
		crawl.Native: e.BuiltIn, crawl.Mixed: e.BuiltIn, crawl.Browser: e.BuiltIn,
		crawl.Hand:        e.BuiltIn,
		crawl.Heritrix:    heritrix.New(heritrix.Config{Config: shared, Engines: c.Heritrix}),
		crawl.Browsertrix: e.Browsertrix,
	}
	return e
}
