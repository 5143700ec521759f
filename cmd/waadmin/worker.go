package main

import (
	"context"
	"errors"

	"github.com/waadmin/waadmin/internal/app"
)

type workerFlags struct {
	Crawls int `default:"4" help:"How many crawl jobs to work on at once."`
}

func (f workerFlags) Validate() error {
	if f.Crawls < 1 || f.Crawls > 1000 {
		return errors.New("--crawls must be from 1 to 1000")
	}
	return nil
}

type workerCommand struct {
	workerFlags
}

func (c *workerCommand) Run(ctx context.Context, g *globals, con console) error {
	config, err := g.config(con, "archive")
	if err != nil {
		return err
	}
	return g.open(ctx, config, func(a *app.App) error {
		if err := a.CheckFolders(ctx); err != nil {
			return err
		}
		return a.Work(ctx, c.Crawls)
	})
}
