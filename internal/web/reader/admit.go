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
	"github.com/waadmin/waadmin/views/readerviews"
)

// admission is a capture that this reader may see.
type admission struct {
	access.Listed
	// note is the key of a text that says why others may not, or empty.
	note string
}

// admitted finds the capture and asks the access function, by the capture's own address
// and not the spelling that found it. Where it gives none, it has answered or failed.
func (s site) admitted(c web.Context, request replay.Request) (a admission, ok bool, _ error) {
	found, err := s.find(c, request)
	if errors.Is(err, fault.ErrNotFound) {
		s.noteMiss(c, request)
		return a, false, s.notArchived(c, request)
	} else if err != nil {
		return a, false, err
	}
	if a.Listed, err = postgres.One(s.Access.List(c.Ctx(), []archive.Capture{found})); err != nil {
		return a, false, err
	}
	if ok, err = s.admit(c, &a); ok || err != nil {
		return a, err == nil, err
	}
	if a.Reason == access.Hidden {
		return s.unhidden(c, request, a.Listed)
	}
	if other, err := s.otherEmbed(c, a.Listed, request.At); other.Level != "" || err != nil {
		return admission{Listed: other}, err == nil, err
	}
	return a, false, turnAway(c, a.Listed)
}

func turnAway(c web.Context, l access.Listed) error {
	if l.Level == access.Blocked {
		return fault.ErrBlocked
	}
	return c.ShowAs(http.StatusForbidden, readerviews.Closed(l.Capture, l.Decision))
}

// unhidden answers as if a hidden capture were not there.
func (s site) unhidden(
	c web.Context, request replay.Request, hidden access.Listed,
) (a admission, ok bool, err error) {
	a.Listed, err = s.nearest(c, hidden, request.At, func(l access.Listed) bool {
		return !l.SelfRedirect
	})
	if err != nil {
		return a, false, err
	} else if a.Level == "" {
		return a, false, s.notArchived(c, request)
	}
	if ok, err = s.admit(c, &a); ok || err != nil {
		return a, err == nil, err
	}
	return a, false, turnAway(c, a.Listed)
}

func (s site) admit(c web.Context, a *admission) (bool, error) {
	grant := c.Recall("preview")
	switch {
	case a.Admits(false):
		return true, nil
	case a.Admits(c.InReadingRoom()):
		a.note = "reader.reading_room"
		return true, nil
	case grant == "":
		return false, nil
	case a.Reason == access.Hidden:
		a.note = "reader.hidden_preview"
		return s.Accounts.PreviewHolds(c.Ctx(), grant)
	case a.Level == access.Blocked:
		a.note = "reader.blocked_preview"
		return s.Access.ShowBlocked(c.Ctx(), grant, access.Capture{URL: a.URL, At: a.At}, a.Decision)
	}
	a.note = "reader.preview"
	holds, err := s.Accounts.PreviewHolds(c.Ctx(), grant)
	return a.Admits(holds), err
}

// otherEmbed is for a file that many sites embed, whose nearest capture was made for
// a closed one. It gives the nearest that was made for a site that this reader may see.
func (s site) otherEmbed(
	c web.Context, closed access.Listed, at time.Time,
) (access.Listed, error) {
	if closed.EmbeddedIn.IsZero() && (closed.Reason != access.NoContract || !closed.MayInherit()) {
		return access.Listed{}, nil
	}
	return s.nearest(c, closed, at, func(l access.Listed) bool {
		return l.Admits(c.InReadingRoom()) && l.Status == closed.Status
	})
}

// nearest gives the capture beside a closed one that fits, or zero.
func (s site) nearest(
	c web.Context, closed access.Listed, at time.Time, fits func(access.Listed) bool,
) (nearest access.Listed, _ error) {
	const eachWay = 500
	at = cmp.Or(at, closed.At)
	for _, backward := range []bool{true, false} {
		q := archive.Query{URL: closed.URL, Backward: backward, After: closed.Bookmark()}
		_, err := s.Access.Scan(c.Ctx(), q, eachWay, func(l access.Listed) error {
			if !fits(l) {
				return nil
			}
			if nearest.Level == "" || l.At.Sub(at).Abs() < nearest.At.Sub(at).Abs() {
				nearest = l
			}
			return archive.ErrEnough
		})
		if err != nil {
			return access.Listed{}, err
		}
	}
	return nearest, nil
}
