package reader

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"time"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/readerviews"
)

// capture is the only way in which a capture's content leaves this site.
func (s site) capture(c web.Context, request replay.Request) error {
	capture, err := s.Archive.Closest(c.Ctx(), request.URL, request.At)
	if errors.Is(err, fault.ErrNotFound) {
		return c.ShowAs(http.StatusNotFound, readerviews.NotArchived(request.URL))
	}
	if err != nil {
		return err
	}
	// The capture's own address counts, not the spelling that found it.
	decision, err := s.Access.Decide(c.Ctx(), access.Capture{URL: capture.URL, At: capture.At})
	if err != nil {
		return err
	}
	note, admitted, err := s.admit(c, capture, decision)
	if err != nil {
		return err
	}
	if !admitted && decision.Level == access.Blocked {
		return fault.ErrBlocked
	}
	if !admitted {
		return c.ShowAs(http.StatusForbidden, readerviews.Closed(capture, decision))
	}
	// Relative links need the path at which the page was captured.
	elsewhere := capture.URL.RequestURI() != request.URL.RequestURI()
	if request.At.IsZero() || elsewhere && request.Modifier != replay.Identity {
		return c.Redirect(http.StatusFound, replay.Path(capture.At, request.Modifier, capture.URL))
	}
	return s.send(c, replay.Page{Capture: capture, Modifier: request.Modifier}, note)
}

// admit says whether this reader may see the capture. If others may not, it
// gives the key of a note that says so.
func (s site) admit(
	c web.Context, capture archive.Capture, d access.Decision,
) (note string, admitted bool, err error) {
	grant := c.Recall("preview")
	switch {
	case d.Admits(false):
		return "", true, nil
	case d.Admits(c.InReadingRoom()):
		return "reader.reading_room", true, nil
	case grant == "":
		return "", false, nil
	case d.Level == access.Blocked:
		admitted, err = s.Access.ShowBlocked(
			c.Ctx(), grant, access.Capture{URL: capture.URL, At: capture.At}, d,
		)
		return "reader.blocked_preview", admitted, err
	}
	holds, err := s.Accounts.PreviewHolds(c.Ctx(), grant)
	return "reader.preview", d.Admits(holds), err
}

func (s site) send(c web.Context, page replay.Page, note string) (err error) {
	isPage := page.Modifier == replay.Plain || page.Modifier == replay.MainPage
	if isPage {
		if page.Banner, err = s.bar(c, page.Capture, note); err != nil {
			return err
		}
	}
	if page.Document, err = s.Archive.Open(c.Ctx(), page.Capture); err != nil {
		return err
	}
	// Old servers named types loosely, and browsers made up for it.
	c.Response().Header().Del("X-Content-Type-Options")
	return replay.Write(c.Response(), c.Request(), page)
}

func (s site) bar(c web.Context, capture archive.Capture, note string) ([]byte, error) {
	previous, next, err := s.Archive.Neighbours(c.Ctx(), capture)
	if err != nil {
		return nil, err
	}
	rules, err := s.Access.Rules(c.Ctx(), capture.URL)
	if err != nil {
		return nil, err
	}
	// Readers learn not even the time of a blocked capture.
	for _, at := range []*time.Time{&previous, &next} {
		if rules.Decide(*at).Level == access.Blocked {
			*at = time.Time{}
		}
	}
	var html bytes.Buffer
	err = readerviews.Bar(capture, previous, next, note).Render(c.Ctx(), &html)
	return toASCII(html.String()), err
}

// toASCII writes other letters as references, which mean the same in whatever
// charset the archived page has.
func toASCII(html string) (ascii []byte) {
	for _, r := range html {
		if r < utf8.RuneSelf {
			ascii = append(ascii, byte(r))
		} else {
			ascii = fmt.Appendf(ascii, "&#%d;", r)
		}
	}
	return ascii
}
