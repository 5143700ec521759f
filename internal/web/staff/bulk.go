package staff

import (
	"strconv"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

const shownOfBulk = 5

// bulkForm carries a digest of the resources that the page spoke of.
type bulkForm struct {
	resources.Bulk
	Digest string `form:"digest"`
}

// chosenResources gives the ticked resources, or else all that the filter selects.
func (s *site) chosenResources(c web.Context) ([]int64, error) {
	if c.Query("all") != "" {
		return s.Resources.Matching(c.Ctx(), filterOf(c), resources.MaxBulk+1)
	}
	return numbers(c.QueryParams()["ids"]), nil
}

func (s *site) changeResources(c web.Context) error {
	ids, err := s.chosenResources(c)
	if err != nil {
		return err
	}
	b := resourceviews.Bulk{Count: len(ids), Back: paths.Resources("", filterOf(c).Values())}
	b.Digest = digest(ids)
	return formPage[bulkForm]{
		initial: bulkForm{Bulk: resources.Bulk{Action: resources.Action(c.Query("action"))}},
		show: func(f ui.Form, _ bulkForm) (_ templ.Component, err error) {
			if b.Choices, err = s.choices(c); err == nil {
				b.First, err = s.Resources.Resources(c.Ctx(), ids[:min(len(ids), shownOfBulk)])
			}
			return resourceviews.ChangeAll(b, f), err
		},
		save: func(in bulkForm) error {
			if in.Digest != b.Digest {
				return fault.Field(fault.Whole, "list_changed")
			}
			err := s.Resources.ChangeAll(c.Ctx(), c.User(), ids, in.Bulk)
			return doneUnless(err, c, b.Back, "done.changed")
		},
	}.serve(c)
}

// numbers passes over what is none.
func numbers(values []string) (ids []int64) {
	for _, value := range values {
		if id, err := strconv.ParseInt(value, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}
