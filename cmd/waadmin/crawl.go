package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/weburl"
)

type crawlCommand struct {
	URLs []string `arg:"" name:"url" help:"The seeds."`
	Out  string   `required:"" placeholder:"DIR" help:"The folder for WARC files and crawl.log."`
	JSON bool     `help:"Print the results as JSON."`
	crawlFlags
	presetFlags
	HeritrixTemplate string `type:"existingfile" placeholder:"FILE" help:"A template of Heritrix's configuration."`
}

func (c *crawlCommand) Run(ctx context.Context, g *globals, con console) error {
	job, err := c.job()
	if err != nil {
		return err
	}
	engines, err := g.engines()
	if err != nil {
		return err
	}
	folder, err := crawl.OpenFolder(c.Out)
	if err != nil {
		return err
	}
	// Inside --out, a finished file is moved without being copied.
	workDir := filepath.Join(c.Out, ".waadmin-work")
	crawler := app.NewEngines(engines, workDir, g.logger(con)).ByName[job.Settings.Engine]
	sink := &crawlSink{folder: folder, con: con}
	err = crawler.Run(ctx, job, sink)
	_ = os.Remove(workDir) // It stays if another crawl uses it, or if it holds a file.
	con.status("")

	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted; what was captured is in %s", c.Out)
	} else if err != nil {
		return err
	}
	if c.JSON {
		return errors.Join(err, con.printJSON(sink.results))
	}
	return errors.Join(err, printResults(con.out, sink.results, job.Settings))
}

func (c *crawlCommand) job() (crawl.Job, error) {
	settings, err := c.settings()
	if err == nil {
		settings, err = c.over(settings)
	}
	if err != nil {
		return crawl.Job{}, err
	}
	job := crawl.Job{Name: "waadmin", Settings: settings}
	if job.Template, err = c.template(); err != nil {
		return crawl.Job{}, fmt.Errorf("--heritrix-template: %w", err)
	}
	for _, text := range c.URLs {
		u, err := weburl.ParseTyped(text)
		if err != nil {
			return crawl.Job{}, fmt.Errorf("seed %q: %w", text, err)
		}
		scope, err := weburl.NewScope(c.Scope, u)
		if err != nil {
			return crawl.Job{}, fmt.Errorf("seed %q: %w", text, err)
		}
		job.Seeds = append(job.Seeds, scope)
	}
	return job, nil
}

func (c *crawlCommand) template() (string, error) {
	text, err := os.ReadFile(cmp.Or(c.HeritrixTemplate, os.DevNull))
	if err != nil {
		return "", err
	}
	return string(text), heritrix.CheckTemplate(string(text))
}

// crawlSink keeps batches in a folder, and shows progress on one line.
type crawlSink struct {
	folder  crawl.Folder
	con     console
	results []crawl.Result
}

func (s *crawlSink) Report(_ context.Context, results []crawl.Result) {
	var sum crawl.Result
	for _, r := range results {
		sum.Documents += r.Documents
		sum.Bytes += r.Bytes
		sum.Failed += r.Failed
		sum.Queued += r.Queued
	}
	s.con.status(fmt.Sprintf("%s, %d waiting", tally(sum), sum.Queued))
}

func (s *crawlSink) Keep(_ context.Context, batch crawl.Batch) error {
	s.results = batch.Results
	return s.folder.Take(batch)
}
