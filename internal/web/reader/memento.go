package reader

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
)

const timeMapRoot = "/web/timemap/"

// timeGate leads to the capture that is closest to Accept-Datetime, or else to the newest.
func (s site) timeGate(c web.Context, request replay.Request) (err error) {
	header := c.Response().Header()
	header.Set("Vary", "accept-datetime")
	u := request.URL
	links := replay.Link(u.String(), "original") + ", " + s.timeMapLink(u, "timemap")
	header.Set("Link", links)
	if request.At, err = acceptedTime(c); err != nil {
		return err
	}
	shown, found, err := s.admitted(c, request)
	if !found || err != nil {
		return err
	}
	header.Set("Link", links+", "+replay.MementoLink(s.Sites.Replay, shown.Capture, "memento"))
	return c.Redirect(http.StatusFound, replay.Path(shown.At, request.Modifier, shown.URL))
}

func acceptedTime(c web.Context) (time.Time, error) {
	stated := c.Request().Header.Get("Accept-Datetime")
	if stated == "" {
		return time.Time{}, nil
	}
	at, err := http.ParseTime(stated)
	if err != nil {
		return at, fmt.Errorf("%w: Accept-Datetime: %w", web.ErrMalformed, err)
	}
	return at, nil
}

func (s site) timeMapLink(u weburl.URL, relation string) string {
	address := s.Sites.Replay + timeMapRoot + "link/" + u.String()
	return replay.Link(address, relation) + `; type="application/link-format"`
}

func (s site) timeGateLink(u weburl.URL) string {
	return replay.Link(s.Sites.Replay+replay.Path(time.Time{}, replay.Plain, u), "timegate")
}

func (s site) mementoLinks(u weburl.URL) string {
	return replay.Link(u.String(), "original") + ", " + s.timeGateLink(u) + ", " +
		s.timeMapLink(u, "timemap")
}

// timeMap tells anyone when an address was captured, and nothing of the content.
func (s site) timeMap(c web.Context) error {
	format, address, _ := strings.Cut(strings.TrimPrefix(requestPath(c), timeMapRoot), "/")
	u, err := replay.ParseAddress(address)
	if err != nil {
		return err
	}
	if format == "json" || format == "cdxj" {
		return s.sendCDX(c, url.Values{"url": {u.String()}, "output": {format}, "matchType": {"exact"}})
	} else if format != "link" {
		return fault.ErrNotFound
	}
	c.Response().Header().Set("Access-Control-Allow-Origin", "*")
	return c.Send("application/link-format", func(w io.Writer) error {
		return s.writeTimeMap(c, w, u)
	})
}

// writeTimeMap holds each memento back until it knows whether that is the last.
func (s site) writeTimeMap(c web.Context, w io.Writer, u weburl.URL) error {
	fmt.Fprint(
		w, replay.Link(u.String(), "original"), ",\n", s.timeMapLink(u, "self"), ",\n",
		s.timeGateLink(u),
	)
	var held archive.Capture
	first := "first "
	write := func(last string) error {
		_, err := fmt.Fprint(w, ",\n", replay.MementoLink(s.Sites.Replay, held, first+last+"memento"))
		first = ""
		return err
	}
	_, err := s.Access.Scan(c.Ctx(), archive.Query{URL: u}, math.MaxInt,
		func(l access.Listed) (err error) {
			if l.SelfRedirect || l.At.Equal(held.At) {
				return nil
			}
			if !held.At.IsZero() {
				err = write("")
			}
			held = l.Capture
			return err
		})
	if err != nil || held.At.IsZero() {
		return cmp.Or(err, fault.ErrNotFound)
	}
	return cmp.Or(write("last "), postgres.Done(fmt.Fprintln(w)))
}
