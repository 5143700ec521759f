package doctor

import (
	"context"
	"errors"
	"os/exec"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/system/chromium"
)

func (e *exam) search(ctx context.Context) {
	const check = "search"
	index, err := search.OpenIndex(e.pool, e.SearchURL)
	holder := ""
	if err == nil && e.pool != nil {
		holder, err = search.Holder(ctx, e.pool)
	}
	if err == nil {
		err = search.Probe(ctx, index)
	}
	lost := errors.Is(err, search.ErrIndexLost)
	switch {
	case err != nil && !lost:
		e.fail(check, err, "Check --search-url, and that OpenSearch runs.")
	case lost && holder == index.String():
		e.fail(check, err, "Start the index afresh, under Archive, Full text.")
	case holder == "" || holder == index.String():
		e.ok(check, "the texts are in %s", index)
	case e.SearchURL == "":
		e.fail(check, "the texts are in "+holder, "Give that as --search-url, "+
			"or --search-url postgres to index them anew.")
	default:
		e.warn(check, "the next start reads all texts again, into "+index.String(),
			"To keep those in "+holder+", name that with --search-url.")
	}
}

func (e *exam) mail(ctx context.Context) {
	const check = "mail"
	if e.Mail.String() == "" {
		e.warn(check, "no server is set, so letters wait in the outbox", "Name one with --smtp-url.")
	} else if err := e.Mail.Check(ctx); err != nil {
		e.fail(check, e.Mail.String()+": "+err.Error(),
			"Check the host, the port and the password in --smtp-url, and the sender in --mail-from.")
	} else {
		e.ok(check, "%s takes letters from %s", e.Mail, e.Mail.From().Email)
	}
}

func (e *exam) chromium(ctx context.Context) {
	const check = "Chromium"
	const install = "Run `apt install chromium`, or name one that runs with --chromium."
	if e.NoChromium {
		e.ok(check, "turned off")
		return
	} else if e.Chromium == "" {
		e.warn(check, "none is installed: no browser crawls, thumbnails or visual checks", install)
		return
	}
	var browser chromium.Process
	program, err := exec.LookPath(e.Chromium)
	if err == nil {
		browser, err = chromium.Start(ctx, chromium.Config{Program: program})
	}
	if err != nil {
		e.fail(check, err, install)
		return
	}
	browser.Stop()
	if !browser.Sandboxed {
		e.warn(check, program+" starts only without its sandbox",
			"Allow user namespaces to waadmin's user, or run `apt install chromium-sandbox`.")
		return
	}
	e.ok(check, "%s starts in its sandbox", program)
}

func (e *exam) engines(ctx context.Context) {
	engines := app.NewEngines(e.EngineConfig, "", e.Log).ByName
	heritrix := engines[crawl.Heritrix].Health(ctx)
	browsertrix := engines[crawl.Browsertrix].Health(ctx)
	for _, h := range heritrix {
		if h.Trouble != "" {
			e.fail("Heritrix", h.Trouble,
				"Start it, and check its address, password and sha256 in --heritrix.")
		} else {
			e.ok("Heritrix", "%s at %s, with %d of %d jobs", h.Version, h.Name, h.Jobs, h.Capacity)
		}
	}
	for _, h := range browsertrix {
		// It is found unasked wherever Docker's client is, so its lack fails nothing.
		if h.Trouble != "" {
			e.warn("Browsertrix", h.Trouble, "Start the container engine and let waadmin's user call "+
				"it, or give --browsertrix another command, or none.")
		} else {
			e.ok("Browsertrix", "through %s", h.Version)
		}
	}
	if len(heritrix)+len(browsertrix) == 0 {
		e.ok("engines", "only the built-in ones are set")
	}
}
