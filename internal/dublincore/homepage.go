package dublincore

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	maxPageBytes = 1 << 20
	maxRedirects = 5
	// A site's latest captures may be errors, so a few are tried.
	triedCaptures = 5
)

// homePageClaims reads the newest good capture of an address, following redirects
// inside the archive. What is blocked, or cannot be read, says nothing.
func (d *Desk) homePageClaims(ctx context.Context, u weburl.URL) ([]livesite.Claim, error) {
	for range maxRedirects {
		captures, err := d.archive.Captures(ctx, u, time.Time{}, triedCaptures)
		if err != nil {
			return nil, err
		}
		listed, err := d.access.ForReaders(ctx, captures)
		i := slices.IndexFunc(listed, func(l access.Listed) bool {
			return l.Status < http.StatusBadRequest
		})
		if err != nil || i < 0 {
			return nil, err
		}
		claims, next := d.readCapture(ctx, listed[i].Capture)
		if u = next; u.IsZero() {
			return claims, nil
		}
	}
	return nil, nil
}

func (d *Desk) readCapture(
	ctx context.Context, c archive.Capture,
) (_ []livesite.Claim, next weburl.URL) {
	document, err := d.archive.Open(ctx, c)
	if err != nil {
		return nil, next
	}
	defer document.Body.Close()
	if c.Status >= http.StatusMultipleChoices {
		next, _ = links.Header(c.URL, document.Header.Get("Location"))
		return nil, next
	}
	body, err := replay.Decoded(document)
	if err != nil || c.MediaType != "" && !strings.Contains(c.MediaType, "html") {
		return nil, next
	}
	// The start of a damaged page is as good as the whole.
	start, _ := io.ReadAll(io.LimitReader(body, maxPageBytes))
	markup := links.Markup(links.Document{
		URL: c.URL, ContentType: document.Header.Get("Content-Type"), Body: start,
	})
	return livesite.Claims(markup, document.Header), next
}
