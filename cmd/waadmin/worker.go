package main

import (
	"context"
	"errors"
	"time"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/mail"
)

type workerFlags struct {
	Crawls int `default:"4" help:"How many crawl jobs to work on at once."`

	Watch      string `placeholder:"DIR" help:"A folder from which new archive files are taken in."`
	FixityDays int    `default:"90" help:"Check every stored file once in so many days, or never with 0."`
	FixityMB   int64  `default:"20" help:"The megabytes a second that this check may read."`

	mailFlags
}

type mailFlags struct {
	SMTPURL  string `name:"smtp-url" placeholder:"URL" help:"The mail server, such as smtp://user:password@host:587. Without it letters wait."`
	MailFrom string `placeholder:"ADDRESS" help:"The sender of letters, such as \"Web archive <archive@library.example>\"."`
}

// config adds to the global settings what only workers need.
func (f workerFlags) config(g *globals, con console, folder string) (app.Config, error) {
	c, err := g.config(con, folder)
	if err != nil {
		return c, err
	}
	c.Watch = f.Watch
	c.Fixity = fixity.Pace{
		Interval: time.Duration(f.FixityDays) * 24 * time.Hour, BytesPerSecond: f.FixityMB * 1e6,
	}
	c.Mail, err = mail.ParseServer(f.SMTPURL, f.MailFrom)
	return c, err
}

func (f workerFlags) Validate() error {
	if f.Crawls < 1 || f.Crawls > 1000 {
		return errors.New("--crawls must be from 1 to 1000")
	}
	if f.FixityDays < 0 || f.FixityDays > 10_000 || f.FixityMB < 1 || f.FixityMB > 1e6 {
		return errors.New("--fixity-days must be from 0 to 10000, and --fixity-mb from 1 to 1000000")
	}
	return nil
}

type workerCommand struct {
	workerFlags
}

func (c *workerCommand) Run(ctx context.Context, g *globals, con console) error {
	config, err := c.config(g, con, "archive")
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
