package exports

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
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

func (l *contents) writeWARC(ctx context.Context, w io.Writer, title string) error {
	err := warc.WriteInfo(w, "", l.Clock.Now(),
		warc.Field{Name: "software", Value: "waadmin"}, warc.Field{Name: "isPartOf", Value: title})
	if err != nil {
		return err
	}
	encoder := new(warc.Encoder)
	return l.each(func(c archive.Capture, as role) error {
		var err error
		if as == asWhole {
			err = l.writeWhole(ctx, w, encoder, c)
		} else {
			err = l.Archive.CopyRecord(ctx, w, encoder, c, c.Place)
		}
		// Only its request tells the answer to a POST from that to a GET.
		if err == nil && c.Request != (archive.Place{}) {
			err = l.Archive.CopyRecord(ctx, w, encoder, c, c.Request)
		}
		return err
	})
}

func (l *contents) writeWhole(
	ctx context.Context, w io.Writer, encoder *warc.Encoder, c archive.Capture,
) error {
	document, err := l.Archive.Open(ctx, c)
	if err != nil {
		return err
	}
	defer document.Body.Close()
	reply := spool.New(l.WorkDir)
	defer reply.Discard()
	fmt.Fprintf(reply, "HTTP/1.1 %d %s\r\n", document.Status, http.StatusText(document.Status))
	_ = document.Header.Write(reply) // The spool repeats a failure.
	fmt.Fprint(reply, "\r\n")
	head := reply.Size()
	if _, err := io.Copy(reply, document.Body); cmp.Or(err, reply.Err()) != nil {
		return cmp.Or(err, reply.Err())
	}
	return postgres.Done(encoder.WriteExchange(w, warc.Exchange{
		URL: c.URL.String(), At: c.At, Response: reply.Reader(), HeadSize: head,
	}))
}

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
