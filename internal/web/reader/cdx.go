package reader

import (
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay/cdx"
	"github.com/waadmin/waadmin/internal/web"
)

const (
	// cdxBlock is the unit of pageSize, as in pywb.
	cdxBlock = 3000
	// cdxEffort is how many rows of the index one reply reads at most.
	cdxEffort = 150_000
	// cdxRows is how many rows the pages of one query cover at most.
	cdxRows = 15_000_000
)

func (s site) cdx(c web.Context) error { return s.sendCDX(c, c.Request().URL.Query()) }

func (s site) sendCDX(c web.Context, values url.Values) error {
	c.Response().Header().Set("Access-Control-Allow-Origin", "*")
	q, err := cdx.Parse(values)
	if err != nil {
		return c.JSON(http.StatusBadRequest, map[string]string{"message": err.Error()})
	}
	q.Effort = cdxEffort
	pageRows := int64(q.PageSize * cdxBlock)
	if q.CountPages {
		rows, err := s.Archive.CountRows(c.Ctx(), q.Query, cdxRows)
		if err != nil {
			return err
		}
		// Never none, which would tell an address without captures from a blocked one.
		blocks := max((rows+cdxBlock-1)/cdxBlock, 1)
		return c.JSON(http.StatusOK, map[string]int64{
			"pages": (blocks-1)/int64(q.PageSize) + 1, "pageSize": int64(q.PageSize), "blocks": blocks,
		})
	}
	if q.Page >= 0 {
		err = fault.ErrNotFound
		if skipped := int64(q.Page) * pageRows; skipped < cdxRows {
			q.After, err = s.Archive.AfterRows(c.Ctx(), q.Query, skipped)
		}
		if q.Effort = int(pageRows); errors.Is(err, fault.ErrNotFound) {
			return c.JSON(
				http.StatusBadRequest, map[string]string{"message": "page: there is no such page"},
			)
		} else if err != nil {
			return err
		}
	}
	return c.Send(q.MediaType(), func(w io.Writer) error { return s.writeCDX(c, w, q) })
}

func (s site) writeCDX(c web.Context, w io.Writer, q cdx.Query) error {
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
	) (bool, error) {
		rest, err := s.Access.Scan(c.Ctx(), scan, func(l access.Listed) error {
			line, listed, err := lineOf(l)
			if !listed {
				return err
			}
			return visit(line)
		})
		return rest.Key != "", err
	})
}
