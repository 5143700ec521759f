package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/format/wacz"
)

type ingestCommand struct {
	Paths   []string `arg:"" name:"path" help:"WARC, ARC or WACZ files, or folders of them."`
	InPlace bool     `help:"Index the files where they lie, and store no copy."`
	JSON    bool     `help:"Print what became of each file as JSON."`
}

type ingestReport struct {
	Path     string            `json:"path"`
	State    ingest.State      `json:"state"`
	File     string            `json:"file,omitempty"`
	SHA256   string            `json:"sha256,omitempty"`
	Captures int64             `json:"captures"`
	Problems []archive.Problem `json:"problems,omitempty"`
	Reason   string            `json:"reason,omitempty"`
}

// Run goes on after a file that is refused, and fails at the end. Damage in a file
// that is taken is reported, and fails nothing.
func (c *ingestCommand) Run(ctx context.Context, g *globals, con console) error {
	return g.briefly(ctx, con, func(a *app.App) (err error) {
		counts, captures := map[ingest.State]int{}, int64(0)
		each := func(show func(ingestReport) error) error {
			return c.each(ctx, a, con, func(r ingestReport) error {
				counts[r.State]++
				captures += r.Captures
				return show(r)
			})
		}
		if c.JSON {
			err = printArray(con, each)
		} else {
			err = each(func(r ingestReport) error { return r.print(con) })
			fmt.Fprintf(con.out, "Files taken in: %d (captures: %d). Held already: %d. Refused: %d.\n",
				counts[ingest.Taken], captures, counts[ingest.Duplicate], counts[ingest.Refused])
		}
		if ctx.Err() != nil {
			return errors.New("interrupted; the same command goes on from here")
		}
		if refused := counts[ingest.Refused]; err == nil && refused > 0 {
			all := refused + counts[ingest.Taken] + counts[ingest.Duplicate]
			return fmt.Errorf("%d of %d files could not be taken in", refused, all)
		}
		return err
	})
}

func (c *ingestCommand) each(
	ctx context.Context, a *app.App, con console, visit func(ingestReport) error,
) (err error) {
	passed := func(path string) {
		con.warn("%s: passed over as hidden, a link to a folder, or not named as an archive file", path)
	}
	for _, given := range c.Paths {
		for path, unlisted := range ingest.Find(given, passed) {
			r := ingestReport{Path: path, State: ingest.Refused}
			if unlisted != nil {
				r.Reason = unlisted.Error()
			} else if r, err = c.take(ctx, a, con, path); err != nil {
				return err
			}
			if r.State == ingest.Refused {
				con.warn("%s: refused: %s", path, r.Reason)
			}
			if err := visit(r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *ingestCommand) take(
	ctx context.Context, a *app.App, con console, path string,
) (ingestReport, error) {
	name := archive.Printable(filepath.Base(path))
	con.status(name + ": checking and storing")
	in, err := a.Ingests.Take(ctx, accounts.CommandLine(), path, ingest.Options{
		InPlace: c.InPlace,
		Progress: func(done, size int64) {
			con.status(fmt.Sprintf("%s: %d%% indexed", name, 100*done/size))
		},
	})
	con.status("")
	r := ingestReport{
		Path: path, State: in.State, File: in.File.Name, SHA256: in.File.SHA256, Reason: in.Detail,
	}
	if err != nil || in.State != ingest.Taken {
		return r, err
	}
	r.Captures = in.File.Captures
	r.Problems, err = warnOfProblems(ctx, a, con, path, in.File)
	return r, err
}

func warnOfProblems(
	ctx context.Context, a *app.App, con console, path string, f archive.File,
) ([]archive.Problem, error) {
	problems, err := a.Archive.Problems(ctx, f, 0, archive.MaxProblems)
	for _, p := range problems.Items {
		con.warn("%s: offset %d: %s", wacz.Part{Name: p.Part}.Label(path), p.Offset, p.Detail)
	}
	if more := f.Problems - archive.MaxProblems; more > 0 {
		con.warn("%s: %d more problems, which `waadmin index` prints", path, more)
	}
	return problems.Items, err
}

func (r ingestReport) print(con console) (err error) {
	switch path := archive.Printable(r.Path); r.State {
	case ingest.Taken:
		_, err = fmt.Fprintf(con.out, "%s: %s\n", path, english().T("storage.captures", r.Captures))
	case ingest.Duplicate:
		_, err = fmt.Fprintf(con.out, "%s: held already, as %s\n", path,
			strings.TrimSuffix(r.File+"; "+r.Reason, "; "))
	}
	return err
}
