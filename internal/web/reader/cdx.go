package reader

import (
	"io"
	"net/http"
	"net/url"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/replay/cdx"
	"github.com/waadmin/waadmin/internal/web"
)

const (
	// cdxBlock is the unit of pageSize, as in pywb.
	cdxBlock = 3000
	// cdxEffort is how many captures one reply reads at most.
	cdxEffort = 150_000
	// cdxPaged is how many the pages of one query cover. Each page reads those before it,
	// since only the access function knows which captures count.
	cdxPaged = 600_000
)

func (s site) cdx(c web.Context) error { return s.sendCDX(c, c.Request().URL.Query()) }

func refuse(c web.Context, message string) error {
	return c.JSON(http.StatusBadRequest, map[string]string{"message": message})
}

func (s site) sendCDX(c web.Context, values url.Values) error {
	c.Response().Header().Set("Access-Control-Allow-Origin", "*")
	q, err := cdx.Parse(values)
	if err != nil {
		return refuse(c, err.Error())
	}
	if q.CountPages {
		return s.countPages(c, q)
	}
	effort := cdxEffort
	if q.Page >= 0 {
		effort = q.PageSize * cdxBlock
	}
	if q.Page > 0 {
		before, err := s.skip(c, q, min(q.Page*effort, cdxPaged))
		if q.After = before.Rest; err != nil {
			return err
		} else if q.After.Key == "" || q.Page*effort >= cdxPaged {
			return refuse(c, "page: there is no such page")
		}
	}
	return c.Send(q.MediaType(), func(w io.Writer) error { return s.writeCDX(c, w, q, effort) })
}

func (s site) skip(c web.Context, q cdx.Query, captures int) (access.Progress, error) {
	return s.Access.Scan(c.Ctx(), q.Query, captures, func(access.Listed) error { return nil })
}

func (s site) countPages(c web.Context, q cdx.Query) error {
	all, err := s.skip(c, q, cdxPaged)
	if err != nil {
		return err
	}
	if all.Rest.Key != "" {
		return refuse(c, "showNumPages: there are too many; narrow the url, or follow resumeKey")
	}
	blocks := (all.Read + cdxBlock - 1) / cdxBlock
	return c.JSON(http.StatusOK, map[string]int{
		"pages": (blocks + q.PageSize - 1) / q.PageSize, "pageSize": q.PageSize, "blocks": blocks,
	})
}

func (s site) writeCDX(c web.Context, w io.Writer, q cdx.Query, effort int) error {
	inReadingRoom := c.InReadingRoom()
	names := map[int64]string{}
	lineOf := func(l access.Listed) (line cdx.Line, listed bool, _ error) {
		if !l.Admits(inReadingRoom) {
			// The key of an answer holds what was sent.
			return cdx.Closed(l.Capture), !l.IsAnswer(), nil
		}
		if names[l.FileID] == "" {
			file, err := s.Archive.File(c.Ctx(), l.FileID)
			if names[l.FileID] = file.Name; err != nil {
				return line, false, err
			}
		}
		return cdx.Open(l.Capture, names[l.FileID]), true, nil
	}
	return q.Write(w, s.Sites.Replay, func(
		scan archive.Query, visit func(cdx.Line) error,
	) (archive.Bookmark, error) {
		progress, err := s.Access.Scan(c.Ctx(), scan, effort, func(l access.Listed) error {
			line, listed, err := lineOf(l)
			if !listed {
				return err
			}
			return visit(line)
		})
		return progress.Rest, err
	})
}
