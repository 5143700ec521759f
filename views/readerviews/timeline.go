package readerviews

import (
	"net/url"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/replay/proxy"
)

// Timeline is what the bar over a page shows.
type Timeline struct {
	archive.Capture
	// Times are those of the address's captures, oldest first.
	Times []time.Time
	// Record is the portal's path for the site's record, and Note the key of a warning. Both may be
	// empty.
	Record, Note string
	Proxied      bool
}

// neighbours are zero where there is none.
func (t Timeline) neighbours() (previous, next time.Time) {
	for _, at := range t.Times {
		if at.Before(t.At) {
			previous = at
		} else if at.After(t.At) && next.IsZero() {
			next = at
		}
	}
	return previous, next
}

// site is empty unless the page is under its own host: a link may lead only to the
// origin that the reader came by.
func (t Timeline) site() string {
	if t.Proxied {
		return "http://" + proxy.Host
	}
	return ""
}

func (t Timeline) linkTo(at time.Time) string {
	if t.Proxied {
		return t.site() + "/date?" + url.Values{
			"at": {replay.Timestamp(at)}, "url": {t.URL.String()},
		}.Encode()
	}
	return replay.Path(at, replay.Plain, t.URL)
}

const (
	chartColumns = 30
	columnWidth  = 6
	chartHeight  = 24
)

// column is a stretch of time in the chart, with the newest capture in it.
type column struct {
	at      time.Time
	count   int
	current bool
}

func (t Timeline) columns() (columns [chartColumns]column, most int) {
	first := t.Times[0].Unix()
	span := t.Times[len(t.Times)-1].Unix() - first + 1
	for _, at := range t.Times {
		c := &columns[(at.Unix()-first)*chartColumns/span]
		c.at, c.count, c.current = at, c.count+1, c.current || at.Equal(t.At)
		most = max(most, c.count)
	}
	return columns, most
}
