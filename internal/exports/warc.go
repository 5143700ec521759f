package exports

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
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

// writeWhole makes a response of a revisit and its original's payload.
func (l *contents) writeWhole(
	ctx context.Context, w io.Writer, encoder *warc.Encoder, c archive.Capture,
) error {
	profiled, err := postgres.One(l.Archive.ProfiledTimes(ctx, []weburl.URL{c.URL}))
	if err != nil {
		return err
	}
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
		Profiled: slices.ContainsFunc(profiled, c.At.Truncate(time.Second).Equal),
	}))
}
