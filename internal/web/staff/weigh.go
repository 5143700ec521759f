package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
)

// weighedPage is a formPage whose change may open or close captures.
type weighedPage[In any] struct {
	formPage[In]
	// change is called on the real desks, and before that in a rehearsal.
	change func(access.Stage, In) error
	// after answers once the change is made.
	after func(In) error
	// quiet tells the changes that need no confirmation when they alter nothing. It may be nil.
	quiet func(In) bool
}

func (p weighedPage[In]) serve(s *site, c web.Context) error {
	p.weigh = func(in In) (templ.Component, error) {
		impact, err := s.Access.Weigh(c.Ctx(), func(on access.Stage) error { return p.change(on, in) })
		if err != nil || impact == (access.Impact{}) && p.quiet != nil && p.quiet(in) {
			return nil, err
		}
		return desk.Impact(impact), nil
	}
	p.save = func(in In) error {
		if err := p.change(access.Stage{Contracts: s.Contracts, Access: s.Access}, in); err != nil {
			return err
		}
		return p.after(in)
	}
	return p.formPage.serve(c)
}

func always[In any](In) bool { return true }
