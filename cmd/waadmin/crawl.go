package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/weburl"
)

type crawlCommand struct {
	URLs []string `arg:"" name:"url" help:"The seeds."`
	Out  string   `required:"" placeholder:"DIR" help:"The folder for WARC files and crawl.log."`
	JSON bool     `help:"Print the results as JSON."`
	crawlFlags
	presetFlags
}

func (c *crawlCommand) Run(ctx context.Context, g *globals, con console) error {
	job, err := c.job()
	if err != nil {
		return err
	}
	guard, err := g.guard()
	if err != nil {
		return err
	}
	folder, err := crawl.OpenFolder(c.Out)
	if err != nil {
		return err
	}
	// Inside --out, a finished file is moved without being copied.
	workDir := filepath.Join(c.Out, ".waadmin-work")
	crawler := native.New(native.Config{
		Guard: guard, Clock: clockwork.NewRealClock(), WorkDir: workDir, UserAgent: g.UserAgent,
	})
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
