package native

import (
	"context"
	"sync"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// maxUnkept bounds the memory that a batch's own payloads take.
const maxUnkept = 50_000

// held finds the payloads that need not be stored again. A nil one finds none.
type held struct {
	crawl.Holdings

	mu sync.Mutex
	// unkept is what the open archive file holds. A revisit of that is written after
	// it, and so can never be stored without it.
	unkept map[warc.Payload]warc.Original
}

func newHeld(holdings crawl.Holdings) *held {
	if holdings == nil {
		return nil
	}
	return &held{Holdings: holdings, unkept: map[warc.Payload]warc.Original{}}
}

// find gives either the revisit to write, or the reply's payload if that is new.
func (h *held) find(ctx context.Context, r *wire.Reply) (warc.Payload, *warc.Revisit) {
	if h == nil || r.BodySize == 0 || r.Truncated != "" || r.Bare || r.Status/100 == 3 {
		return warc.Payload{}, nil
	}
	payload := r.Payload()
	h.mu.Lock()
	original, found := h.unkept[payload]
	h.mu.Unlock()
	if !found {
		original, found = h.Original(ctx, payload)
	}
	if !found {
		return payload, nil
	}
	return warc.Payload{}, &warc.Revisit{Of: original, Size: payload.Size}
}

// add notes a payload that has been written to the open file.
func (h *held) add(p warc.Payload, o warc.Original) {
	if p.Size == 0 {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.unkept) < maxUnkept {
		h.unkept[p] = o
	}
}

// forget leaves a batch that has been kept to the archive.
func (h *held) forget() {
	if h != nil {
		h.mu.Lock()
		defer h.mu.Unlock()
		clear(h.unkept)
	}
}

func remarkOn(r *warc.Revisit) string {
	switch {
	case r == nil:
		return ""
	case r.NotModified:
		return "not modified (304)"
	}
	return "revisit of " + crawl.Printable(r.Of.URL)
}
