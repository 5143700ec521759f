package reader

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
)

// capture is the only way in which a capture's content leaves this site.
func (s site) capture(c web.Context, request replay.Request) error {
	shown, found, err := s.admitted(c, request)
	if !found || err != nil {
		return err
	}
	if s.leadsElsewhere(c, request, shown.Capture) {
		return c.Redirect(http.StatusFound, s.pathOf(shown.Capture, request.Modifier))
	}
	page := replay.Page{
		Capture: shown.Capture, Asked: request.URL, At: request.At, Modifier: request.Modifier,
		Proxied: s.proxied,
		Reopen:  func() (*archive.Document, error) { return s.Archive.Open(c.Ctx(), shown.Capture) },
	}
	isPage := page.Modifier == replay.Plain || page.Modifier == replay.MainPage
	if isPage && replay.IsWindow(c.Request()) && mayBeHTML(shown.MediaType) {
		if page.Banner, err = s.bar(c, shown); err != nil {
			return err
		}
	}
	if page.Document, err = page.Reopen(); err != nil {
		return err
	}
	header := c.Response().Header()
	// Old servers named types loosely, and browsers made up for it.
	header.Del("X-Content-Type-Options")
	header.Set("Link", s.mementoLinks(shown.URL))
	return replay.Write(c.Response(), c.Request(), page)
}

func mayBeHTML(mediaType string) bool {
	return mediaType == "" || strings.Contains(mediaType, "html")
}

// leadsElsewhere is true for a page that was captured under another path, which its
// scripts and the reader should see.
func (s site) leadsElsewhere(c web.Context, request replay.Request, found archive.Capture) bool {
	return found.URL.Path() != request.URL.Path() && isRead(c) && !found.IsAnswer() &&
		request.Modifier != replay.Identity && !request.Modifier.IsEmbed()
}

func (s site) pathOf(c archive.Capture, m replay.Modifier) string {
	if s.proxied {
		return c.URL.String()
	}
	return replay.Path(c.At, m, c.URL)
}

// find takes an address that was never captured for one with other cache-busting
// parameters, except under id_.
func (s site) find(c web.Context, request replay.Request) (archive.Capture, error) {
	r := c.Request()
	if !isRead(c) {
		key, err := cdxj.RequestKey(request.URL, r.Method, r.Header.Get("Content-Type"), r.Body)
		if err != nil {
			return archive.Capture{}, fmt.Errorf("%w: %w", web.ErrMalformed, err)
		}
		return s.Archive.Similar(c.Ctx(), key, request.At)
	}
	found, err := s.Archive.Closest(c.Ctx(), request.URL, request.At)
	if err == nil && request.Modifier != replay.Identity && wantsMending(r, request, found) {
		return s.Archive.Mended(c.Ctx(), found)
	}
	if !errors.Is(err, fault.ErrNotFound) || request.Modifier == replay.Identity {
		return found, err
	}
	similar, failure := s.Archive.Similar(c.Ctx(), request.URL.Key(), request.At)
	if failure == nil {
		_, failure = s.Archive.Original(c.Ctx(), similar)
	}
	if errors.Is(failure, archive.ErrNoOriginal) {
		return found, err
	}
	return similar, failure
}

// wantsMending is true for an error in place of a page's part, and for a server's passing
// fault. That a page was not there is history, and stays.
func wantsMending(r *http.Request, request replay.Request, found archive.Capture) bool {
	isStandIn := request.Modifier.IsEmbed() && request.Modifier != replay.Embed &&
		found.Status == http.StatusOK && found.MediaType == "text/html"
	return isStandIn || found.Status >= http.StatusInternalServerError ||
		found.Status >= http.StatusBadRequest && isPart(r, request)
}

func isPart(r *http.Request, request replay.Request) bool {
	return request.Modifier.IsEmbed() ||
		!replay.IsWindow(r) && r.Header.Get("Sec-Fetch-Dest") != "iframe"
}

// noteMiss tells the quality desk what a member of staff has found missing.
func (s site) noteMiss(c web.Context, request replay.Request) {
	grant := c.Recall("preview")
	if grant == "" || c.Request().Method != http.MethodGet {
		return
	}
	referer, _ := url.Parse(c.Request().Referer())
	page, err := replay.ParsePath(cmp.Or(referer, new(url.URL)).RequestURI())
	if holds, _ := s.Accounts.PreviewHolds(c.Ctx(), grant); err != nil || !holds {
		return
	}
	wanted := crawl.Wanted{URL: request.URL, Via: page.URL, Link: !isPart(c.Request(), request)}
	if err := s.Quality.NoteMiss(c.Ctx(), page.At, wanted); err != nil {
		s.Log.WarnContext(c.Ctx(), "a miss in replay was not noted", "error", err)
	}
}
