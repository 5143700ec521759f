package main

import (
	"fmt"
	"os/exec"
	"strings"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/crawl/browsertrix"
	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/system/chromium"
)

// engineFlags say where the crawlers are that are not built in.
type engineFlags struct {
	Chromium    string   `placeholder:"PROGRAM" help:"The Chromium for crawls and thumbnails, or none (default: found on the PATH)."`
	Heritrix    []string `placeholder:"URL" help:"Heritrix engines, each as https://USER:PASSWORD@HOST:PORT?sha256=HASH&capacity=N."`
	Browsertrix string   `placeholder:"COMMAND" help:"The command that starts Browsertrix Crawler, or none (default: by Docker or Podman)."`
}

func (g *globals) engines() (c app.EngineConfig, err error) {
	c.UserAgent = g.UserAgent
	if c.Guard, err = g.guard(); err != nil {
		return c, err
	}
	if g.Chromium == "" {
		c.Chromium = chromium.Find()
	} else if g.Chromium != "none" {
		if c.Chromium, err = exec.LookPath(g.Chromium); err != nil {
			return c, fmt.Errorf("--chromium: %w", err)
		}
	}
	for _, address := range g.Heritrix {
		engine, err := heritrix.ParseEngine(address)
		if err != nil {
			return c, fmt.Errorf("--heritrix: %w", err)
		}
		c.Heritrix = append(c.Heritrix, engine)
	}
	if g.Browsertrix == "" {
		c.Browsertrix = browsertrix.FindCommand()
	} else if g.Browsertrix != "none" {
		c.Browsertrix = strings.Fields(g.Browsertrix)
	}
	return c, nil
}
