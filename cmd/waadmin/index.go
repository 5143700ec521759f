package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/format/wacz"
)

type indexCommand struct {
	Files []string `arg:"" name:"file" help:"WARC, ARC or WACZ files, plain or gzipped."`
}

// Run names each problem as it is met and goes on, then fails if there was any.
func (c *indexCommand) Run(ctx context.Context, con console) error {
	out := bufio.NewWriterSize(con.out, 64<<10)
	bad := map[string]bool{}
	for _, path := range c.Files {
		report := func(problem error) {
			bad[path] = true
			fmt.Fprintln(con.err, "waadmin:", problem)
		}
		err := walk(path, func(part wacz.Part) error {
			return printIndex(ctx, out, part.Label(path), part.Content, report)
		})
		if stop := errors.Join(ctx.Err(), out.Flush()); stop != nil {
			return fmt.Errorf("index %s: %w", path, stop)
		}
		if err != nil {
			report(err)
		}
	}
	if len(bad) > 0 {
		return fmt.Errorf("%d of %d files could not be indexed in full", len(bad), len(c.Files))
	}
	return nil
}

// walk takes a pipe too, as one WARC or ARC file.
func walk(path string, visit func(wacz.Part) error) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	defer fault.Wrap(&err, "%s", path)
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return wacz.Walk(io.NewSectionReader(file, 0, info.Size()), visit)
	}
	return visit(wacz.Part{Content: file})
}

func printIndex(
	ctx context.Context, out *bufio.Writer, name string, content io.Reader, report func(error),
) error {
	entries := cdxj.Index(content, name)
	if file, isWhole := content.(*io.SectionReader); isWhole {
		entries = cdxj.IndexInParallel(file, name)
	}
	for entry, problem := range entries {
		if problem != nil {
			report(problem)
		} else if _, err := out.Write(entry.AppendLine(out.AvailableBuffer())); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
