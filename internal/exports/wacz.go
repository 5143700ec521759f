package exports

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/format/wacz"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/spool"
)

func (l *contents) writeWACZ(ctx context.Context, w io.Writer, title string) error {
	index := spool.NewSorter(l.WorkDir)
	defer index.Discard()
	file := wacz.NewWriter(w, title, l.Clock.Now())
	return postgres.InTurn(
		func() error {
			return file.Add(wacz.ArchiveEntry, func(w io.Writer) error {
				return indexing(w, index, func(w io.Writer) error { return l.writeWARC(ctx, w, title) })
			})
		},
		func() error {
			return file.Add(wacz.IndexEntry, func(w io.Writer) error {
				return index.Each(func(line string) error { return postgres.Done(io.WriteString(w, line)) })
			})
		},
		func() error { return file.Add(wacz.PagesEntry, l.writePages) },
		file.Close,
	)
}

// indexing reads back what write writes, so that the index cannot disagree with it.
func indexing(w io.Writer, index *spool.Sorter, write func(io.Writer) error) error {
	written, tee := io.Pipe()
	var group errgroup.Group
	group.Go(func() (err error) {
		defer func() { written.CloseWithError(err) }()
		for entry, err := range cdxj.Index(written, path.Base(wacz.ArchiveEntry)) {
			if err == nil {
				err = index.Add(string(entry.AppendLine(nil)))
			}
			if _, isDamage := errors.AsType[*warc.DamageError](err); err != nil && !isDamage {
				return err
			}
		}
		return nil
	})
	both := bufio.NewWriterSize(io.MultiWriter(w, tee), 64<<10)
	err := cmp.Or(write(both), both.Flush())
	tee.CloseWithError(err)
	return cmp.Or(err, group.Wait())
}

func (l *contents) writePages(w io.Writer) error {
	lines := json.NewEncoder(w)
	err := lines.Encode(
		map[string]string{"format": "json-pages-1.0", "id": "pages", "title": "All Pages"},
	)
	if err != nil {
		return err
	}
	return l.each(func(c archive.Capture, as role) error {
		if as == asOriginal || c.Status != http.StatusOK || c.MediaType != "text/html" {
			return nil
		}
		return lines.Encode(map[string]string{"url": c.URL.String(), "ts": c.At.Format(time.RFC3339)})
	})
}
