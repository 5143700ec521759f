package harvests

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// holdings answers a job's questions from the archive.
type holdings struct {
	archive *archive.Archive
	log     *slog.Logger
	// asking keeps a job's many fetches from taking every database connection.
	asking *semaphore.Weighted
	warned sync.Once
}

func (d *Desk) holdings() *holdings {
	return &holdings{archive: d.archive, log: d.log, asking: semaphore.NewWeighted(4)}
}

func (h *holdings) Original(ctx context.Context, p warc.Payload) (o warc.Original, found bool) {
	found = h.ask(ctx, func() (err error) {
		o, err = h.archive.FindPayload(ctx, p)
		return err
	})
	return o, found
}

func (h *holdings) LastVersion(ctx context.Context, u weburl.URL) (crawl.Version, bool) {
	var v archive.Version
	if !h.ask(ctx, func() (err error) {
		v, err = h.archive.LastVersion(ctx, u)
		return err
	}) {
		return crawl.Version{}, false
	}
	open := func(ctx context.Context) (io.ReadCloser, error) {
		document, err := h.archive.Open(ctx, v.Capture)
		if err != nil {
			return nil, err
		}
		return document.Body, nil
	}
	return crawl.Version{Original: v.Original, Header: v.Header, Open: open}, true
}

func (h *holdings) ask(ctx context.Context, question func() error) bool {
	if h.asking.Acquire(ctx, 1) != nil {
		return false
	}
	defer h.asking.Release(1)
	err := question()
	if err != nil && !errors.Is(err, fault.ErrNotFound) && ctx.Err() == nil {
		h.warned.Do(func() {
			h.log.WarnContext(
				ctx, "a payload is stored again, since its original cannot be read", "error", err,
			)
		})
	}
	return err == nil
}
