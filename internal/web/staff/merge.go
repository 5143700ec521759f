package staff

import (
	"errors"
	"slices"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

type mergeForm struct {
	Keep int64 `form:"keep"`
}

// order says which of the two goes, and which is kept.
func (in mergeForm) order(own, other int64) (gone, kept int64) {
	if in.Keep == other {
		return own, other
	}
	return other, own
}

// merge first asks for the other resource, and then which of the two to keep.
func (s *site) merge(c web.Context, r resources.Resource) error {
	other, err := s.Resources.Named(c.Ctx(), c.Query("with"))
	if errors.Is(err, fault.ErrNotFound) || other.ID == r.ID {
		return s.pickForMerge(c, r, other)
	}
	if err != nil {
		return err
	}
	initial := mergeForm{Keep: r.ID}
	if other.Selection == resources.Accepted && r.Selection != resources.Accepted {
		initial.Keep = other.ID
	}
	return formPage[mergeForm]{
		initial: initial,
		show: simply[mergeForm](func(f ui.Form) templ.Component {
			return resourceviews.Merge(r, other, f)
		}),
		save: func(in mergeForm) error {
			gone, kept := in.order(r.ID, other.ID)
			err := s.Resources.Merge(c.Ctx(), c.User(), gone, kept)
			return doneUnless(err, c, paths.Resource(kept), "done.merged")
		},
	}.serve(c)
}

func (s *site) pickForMerge(c web.Context, r, picked resources.Resource) error {
	f := ui.Form{Values: c.QueryParams()}
	if picked.ID == r.ID {
		f.Problems = fault.Field("with", "merge_with_itself")
	} else if name := c.Query("with"); name != "" {
		f.Problems = fault.Field("with", "unknown_resource", name)
	}
	kin, err := s.Resources.KinOf(c.Ctx(), r.Seed.URL)
	if err != nil {
		return err
	}
	kin = slices.DeleteFunc(kin, func(k resources.Kin) bool { return k.ID == r.ID })
	return c.Show(resourceviews.PickForMerge(r, f, kin))
}
