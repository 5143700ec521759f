package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/jonboulle/clockwork"
	"golang.org/x/term"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/weburl"
)

type crawlCommand struct {
	URLs []string `arg:"" name:"url" help:"The seeds."`
	Out  string   `required:"" placeholder:"DIR" help:"The folder for WARC files and crawl.log."`
	JSON bool     `help:"Print the results as JSON."`
	crawlFlags
	reachFlags
}

func (c *crawlCommand) Run(ctx context.Context, con console) error {
	job, err := c.job()
	if err != nil {
		return err
	}
	guard, err := c.guard()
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
		Guard: guard, Clock: clockwork.NewRealClock(), WorkDir: workDir, UserAgent: c.UserAgent,
	})
	sink := &crawlSink{folder: folder, terminal: crawlTerminal(con.err)}
	err = crawler.Run(ctx, job, sink)
	_ = os.Remove(workDir) // It stays if another crawl uses it, or if it holds a file.
	sink.show("")

	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted; what was captured is in %s", c.Out)
	} else if err != nil {
		return err
	}
	return errors.Join(err, c.print(con.out, sink.results))
}

func (c *crawlCommand) job() (crawl.Job, error) {
	settings, err := c.settings()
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

func (c *crawlCommand) print(out io.Writer, results []crawl.Result) error {
	if c.JSON {
		return json.NewEncoder(out).Encode(results)
	}
	for _, r := range results {
		line := fmt.Sprintf("%s: %s, %s", r.Seed, crawlTally(r), c.ending(r.Stop))
		if r.Detail != "" {
			line += " (" + r.Detail + ")"
		}
		if _, err := fmt.Fprintln(out, line); err != nil {
			return fmt.Errorf("print the results: %w", err)
		}
	}
	return nil
}

func (c *crawlCommand) ending(stop crawl.Stop) string {
	switch stop {
	case "":
		return "interrupted"
	case crawl.DocumentLimit:
		return fmt.Sprintf("stopped at the document limit of %d", c.MaxDocuments)
	case crawl.HopLimit:
		return fmt.Sprintf("stopped at the hop limit of %d", c.MaxHops)
	case crawl.PrivateAddress:
		return "refused by --reach"
	case crawl.RobotsForbid:
		return "not allowed"
	case crawl.SeedError:
		return "the seed gave an error"
	default:
		return string(stop)
	}
}

// crawlSink keeps batches in a folder, and shows progress on one line.
type crawlSink struct {
	folder   crawl.Folder
	terminal io.Writer
	results  []crawl.Result
}

func (s *crawlSink) Report(_ context.Context, results []crawl.Result) {
	var sum crawl.Result
	for _, r := range results {
		sum.Documents += r.Documents
		sum.Bytes += r.Bytes
		sum.Failed += r.Failed
		sum.Queued += r.Queued
	}
	s.show(fmt.Sprintf("%s, %d waiting", crawlTally(sum), sum.Queued))
}

func (s *crawlSink) Keep(_ context.Context, batch crawl.Batch) error {
	s.results = batch.Results
	return s.folder.Take(batch)
}

func (s *crawlSink) show(line string) { fmt.Fprint(s.terminal, "\r\x1b[K", line) }

func crawlTerminal(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return w
	}
	return io.Discard
}

func crawlTally(r crawl.Result) string {
	noun := "documents"
	if r.Documents == 1 {
		noun = "document"
	}
	size := fmt.Sprintf("%.1f MB", float64(r.Bytes)/1e6)
	if r.Bytes < 1e6 {
		size = fmt.Sprintf("%.1f kB", float64(r.Bytes)/1e3)
	}
	return fmt.Sprintf("%d %s, %s, %d failed", r.Documents, noun, size, r.Failed)
}
