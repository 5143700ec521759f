package reader

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/readerviews"
)

const (
	// listEffort bounds the captures that one page reads.
	listEffort       = 100_000
	addressesPerPage = 100
	nearEffort       = 500
	nearMatches      = 8
)

// calendar tells anyone when an address was captured, and nothing of a closed capture's content.
func (s site) calendar(c web.Context, request replay.Request) error {
	page := readerviews.Calendar{
		URL: request.URL, Zone: s.Clock.Zone, InReadingRoom: c.InReadingRoom(),
	}
	if !request.At.IsZero() {
		page.Year = request.At.Year()
	}
	q := archive.Query{URL: request.URL, Backward: true}
	_, err := s.Access.Scan(c.Ctx(), q, listEffort, func(l access.Listed) error {
		page.Add(l)
		return nil
	})
	switch {
	case err != nil:
		return err
	case len(page.Years) > 0:
		return c.Show(readerviews.CalendarPage(page))
	}
	return s.noCalendar(c, request)
}

// noCalendar tells a takedown from captures that are hidden, which are as if not there.
func (s site) noCalendar(c web.Context, request replay.Request) error {
	newest, err := s.Archive.Closest(c.Ctx(), request.URL, time.Time{})
	if errors.Is(err, fault.ErrNotFound) {
		return s.notArchived(c, request)
	} else if err != nil {
		return err
	}
	listed, err := postgres.One(s.Access.List(c.Ctx(), []archive.Capture{newest}))
	if err != nil || listed.Reason != access.Hidden {
		return cmp.Or(err, fault.ErrBlocked)
	}
	return s.notArchived(c, request)
}

// addresses lists those under a wildcard.
func (s site) addresses(c web.Context, request replay.Request) error {
	page := readerviews.Addresses{Pattern: request.Pattern()}
	q := archive.Query{URL: request.URL, Match: request.Match}
	q.After = archive.Bookmark{Key: request.FromKey}
	progress, err := s.Access.Scan(c.Ctx(), q, listEffort, func(l access.Listed) error {
		if page.Add(l); len(page.Items) > addressesPerPage {
			page.Items, page.Next = page.Items[:addressesPerPage], l.Key
			return archive.ErrEnough
		}
		return nil
	})
	if err != nil {
		return err
	}
	if key := progress.Rest.Key; key != "" {
		page.Next = key + "!" // The next key that there can be.
	}
	if len(page.Items) == 0 && request.FromKey == "" {
		return s.notArchived(c, request)
	}
	return c.Show(readerviews.AddressesPage(page))
}

// notArchived offers the pages that lie next to the address in the index.
func (s site) notArchived(c web.Context, request replay.Request) error {
	page := readerviews.Missing{URL: request.URL, At: request.At}
	if request.Modifier.IsEmbed() || !isRead(c) {
		return c.String(http.StatusNotFound, "Not in the archive.\n")
	}
	key := request.URL.Key()
	for _, q := range []archive.Query{
		{URL: request.URL.Home()},
		{URL: request.URL, Match: weburl.MatchHost, After: archive.Bookmark{Key: key}},
		{URL: request.URL, Match: weburl.MatchHost, After: archive.Bookmark{Key: key}, Backward: true},
	} {
		_, err := s.Access.Scan(c.Ctx(), q, nearEffort, func(l access.Listed) error {
			if l.Status == http.StatusOK && !access.IsEmbeddable(l.Capture) {
				page.Near.Add(l)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	page.Near.KeepNearest(key, nearMatches)
	return c.ShowAs(http.StatusNotFound, readerviews.NotArchived(page))
}
