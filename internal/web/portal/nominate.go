package portal

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/portalviews"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

func (s site) nominate(c web.Context) error {
	if c.Request().Method != http.MethodPost {
		blank := resources.Proposal{URL: c.Query("url"), Proposer: resources.ByReader}
		return s.showNominate(c, web.FormOf(blank))
	}
	in := resources.Proposal{From: c.RealIP(), Lang: texts.In(c.Ctx()).Lang}
	f, err := web.ReadForm(c, &in)
	if err != nil {
		return err
	}
	token, err := s.Resources.Propose(c.Ctx(), in)
	if err == nil {
		return c.SeeOther("/nominations/" + cmp.Or(token, "received"))
	}
	if !web.Mark(c, &f, err) {
		return err
	}
	if errors.Is(err, fault.ErrThrottled) {
		f.Problems = fault.Field(fault.Whole, "too_many_nominations")
	}
	return s.showNominate(c, f)
}

func (s site) showNominate(c web.Context, f ui.Form) error {
	settings, err := s.Resources.Settings(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(portalviews.Nominate(f, settings.Criteria(texts.In(c.Ctx()).Lang)))
}

func received(c web.Context) error { return c.Show(portalviews.Received()) }

func (s site) nomination(c web.Context) error {
	n, err := s.Resources.Proposed(c.Ctx(), c.Param("token"))
	if err != nil {
		return err
	}
	return c.Show(portalviews.Nomination(n))
}
