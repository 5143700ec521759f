package web

import (
	"errors"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/views/searchviews"
)

// SearchTexts runs the search that the address asks for, if it has any words.
func (config Config) SearchTexts(
	c Context, inReadingRoom bool,
) (f searchviews.Findings, err error) {
	f.Request = search.Request{
		Query: c.Query("q"), Site: c.Query("site"), Collection: c.Number("collection"),
		Year: int(c.Number("year")), Kind: extract.Kind(c.Query("type")),
		Page: int(max(c.Number("page"), 0)), InReadingRoom: inReadingRoom,
	}
	if f.Request.Query == "" {
		return f, nil
	}
	if f.Request.Year == 0 && c.Query("year") != "" {
		f.Problems = fault.Field("year", "number")
		return f, nil
	}
	f.Results, err = config.Search.Search(c.Ctx(), f.Request)
	if problems, invalid := errors.AsType[fault.Invalid](err); invalid {
		f.Problems, err = problems, nil
	}
	return f, err
}
