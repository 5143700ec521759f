package fixity

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/system/store"
)

// holder is one copy of a file.
type holder struct {
	place Place
	open  func() (*store.Content, error)
	// reachable fails if the whole store is away, and not just this file.
	reachable func(context.Context) error
	replace   func(io.Reader) error

	// found is empty for a copy that is sound.
	found  Kind
	detail string
}

func (d *Desk) holdersOf(ctx context.Context, f archive.File) []*holder {
	first, second := d.Archive.Stores()
	holders := []*holder{{
		place: InStore, reachable: d.Archive.CheckStore,
		open: func() (*store.Content, error) { return d.Archive.OpenFirst(ctx, f, store.Span{}) },
		// A file that lay in place is not ours to write, so its repair moves it into the store.
		replace: func(good io.Reader) error {
			if err := first.Replace(ctx, f.Sum, good); err != nil {
				return err
			}
			return d.Archive.Move(ctx, f, "")
		},
	}}
	if f.Path != "" {
		holders[0].place = InPlace
	}
	if second == nil {
		return holders
	}
	return append(holders, &holder{
		place: InSecond, reachable: d.Archive.CheckSecond,
		open:    func() (*store.Content, error) { return second.Open(ctx, f.Name, store.Span{}) },
		replace: func(good io.Reader) error { return second.Replace(ctx, f.Sum, good) },
	})
}

// examine reads each copy of a file, and mends a bad one from a good one. It fails
// where a store is away.
func (d *Desk) examine(ctx context.Context, f archive.File, rolling bool) ([]Finding, error) {
	var good *holder
	holders := d.holdersOf(ctx, f)
	for _, h := range holders {
		if d.inspect(ctx, h, f, rolling); h.found == "" {
			good = cmp.Or(good, h)
		} else if err := h.reachable(ctx); err != nil && (rolling || !d.mayRefill(ctx, err)) {
			return nil, err
		}
	}
	var findings []Finding
	for _, h := range holders {
		finding := Finding{Kind: h.found, Place: h.place, Name: f.Name, FileID: f.ID}
		finding.Repaired = h.found != "" && good != nil && h.mend(good)
		if h.place == InSecond && (h.found == "" || finding.Repaired) {
			if err := d.Archive.MarkCopied(ctx, f); err != nil {
				return nil, err
			}
		}
		neverCopied := h.place == InSecond && h.found == Missing && !f.Copied
		if finding.Detail = h.detail; h.found != "" && (!neverCopied || h.detail != "") {
			findings = append(findings, finding)
		}
	}
	n, first, err := d.Archive.Orphans(ctx, f)
	if n > 0 {
		findings = append(findings, Finding{
			Kind: Orphans, Place: holders[0].place, Name: f.Name, FileID: f.ID, Count: n,
			Detail: first.At.Format(time.RFC3339) + " " + first.URL.String(),
		})
	}
	return findings, err
}

// Refilling is the desk for someone who knows that an empty store is a new disk.
func (d *Desk) Refilling() *Desk {
	refilling := *d
	refilling.refill = true
	return &refilling
}

// mayRefill reports whether a store that failed its check is an empty one to fill again.
func (d *Desk) mayRefill(ctx context.Context, failure error) bool {
	return errors.Is(failure, archive.ErrOtherStore) && (d.refill || d.Archive.HasFewFiles(ctx))
}

func (d *Desk) inspect(ctx context.Context, h *holder, f archive.File, rolling bool) {
	var sum store.Sum
	content, err := h.open()
	if err == nil {
		defer content.Close()
		var reader io.Reader = content
		if rolling && d.BytesPerSecond > 0 {
			reader = paced{ctx, content, d}
		}
		sum, err = store.Measure(ctx, f.Name, reader)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		h.found = Missing
	case err != nil:
		h.found, h.detail = Unreadable, err.Error()
	case sum != f.Sum:
		h.found = Changed
	}
}

func (h *holder) mend(good *holder) bool {
	content, err := good.open()
	if err == nil {
		defer content.Close()
		err = h.replace(content)
	}
	if err != nil {
		h.detail = "repair: " + err.Error()
	}
	return err == nil
}

// paced rests after each read for as long as the rate allows for it.
type paced struct {
	ctx     context.Context
	content io.Reader
	*Desk
}

func (p paced) Read(buffer []byte) (int, error) {
	n, err := p.content.Read(buffer)
	if n > 0 {
		select {
		case <-p.Clock.After(time.Duration(n) * time.Second / time.Duration(p.BytesPerSecond)):
		case <-p.ctx.Done():
			return 0, p.ctx.Err()
		}
	}
	return n, err
}
