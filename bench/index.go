package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"os"
	"path/filepath"
	"time"
)

const (
	manualFolder = "/usr/share/doc/python3.11/html"
	smallRecords = 200_000
	hugeRecord   = 2_000_000_000
)

func (b bench) index(ctx context.Context) error {
	fmt.Fprintln(b.out, "\nIndex, best of 2\twaadmin\tjwarc\tcdxj-indexer\tgoal: 1 and 5 times")
	for _, sample := range []struct {
		name  string
		write func(*sampleWriter) error
	}{
		{"the Python manual, 10 times", writeManual},
		{"50,000 small pages", func(w *sampleWriter) error { return w.pages(0, smallRecords/4) }},
	} {
		path, err := b.writeSample(sample.write)
		if err != nil {
			return err
		}
		var took [3]time.Duration
		for range 2 {
			for i, args := range [][]string{
				{b.binary, "index"},
				{"jwarc", "cdx", "--format", "CDXJ"},
				{"cdxj-indexer", "--post-append"},
			} {
				c, err := measure(ctx, io.Discard, args[0], append(args[1:], path)...)
				if err != nil {
					return fmt.Errorf("%s: %w", args[0], err)
				}
				took[i] = min(cmp.Or(took[i], c.time), c.time)
			}
		}
		jwarc, python := took[1].Seconds()/took[0].Seconds(), took[2].Seconds()/took[0].Seconds()
		fmt.Fprintf(b.out, "%s\t%.2f s\t%.2f s\t%.2f s\t%.1f and %.1f times: %s\n", sample.name,
			took[0].Seconds(), took[1].Seconds(), took[2].Seconds(), jwarc, python, verdict(
				jwarc >= 1 && python >= 5,
			))
	}
	return b.indexHugeRecord(ctx)
}

func (b bench) indexHugeRecord(ctx context.Context) error {
	path, err := b.writeSample(func(w *sampleWriter) error {
		return w.write("http://a.example/film", io.NewSectionReader(filler{}, 0, hugeRecord), 0)
	})
	if err != nil {
		return err
	}
	c, err := b.command(ctx, io.Discard, "index", path)
	fmt.Fprintf(b.out, "one record of 2 GB\t%.2f s\t\t\t%d MB, goal 100: %s\n",
		c.time.Seconds(), c.megabytes, verdict(c.megabytes < 100))
	return err
}

type filler struct{}

func (filler) ReadAt(p []byte, _ int64) (int, error) {
	clear(p)
	return len(p), nil
}

func writeManual(w *sampleWriter) (err error) {
	for round := 0; round < 10 && err == nil; round++ {
		err = eachOfManual(func(name, body string) error {
			address := fmt.Sprintf("http://docs%d.example/%s", round, name)
			return w.reply(address, mime.TypeByExtension(filepath.Ext(name)), body)
		})
	}
	return err
}

func eachOfManual(visit func(name, body string) error) error {
	return fs.WalkDir(os.DirFS(manualFolder), ".", func(
		name string, entry fs.DirEntry, err error,
	) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		body, err := os.ReadFile(filepath.Join(manualFolder, name))
		return cmp.Or(err, visit(name, string(body)))
	})
}
