package portal

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/portalviews"
	"github.com/waadmin/waadmin/views/readerviews"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

func (s site) consent(c web.Context) error {
	lang := texts.In(c.Ctx()).Lang
	if c.Request().Method != http.MethodPost {
		return s.showOffer(c, nil, ui.Form{})
	}
	in := contracts.Answer{From: c.RealIP(), Lang: lang}
	f, err := web.ReadForm(c, &in)
	if err != nil {
		return err
	}
	switch err := s.Contracts.Answer(c.Ctx(), c.Param("token"), in); {
	case err == nil, errors.Is(err, fault.ErrConflict), errors.Is(err, fault.ErrNotFound):
		return c.SeeOther(c.Request().URL.Path)
	case errors.Is(err, contracts.ErrUnread):
		f.Problems = fault.Field(fault.Whole, "read_again")
	case !web.Mark(c, &f, err):
		return err
	}
	return s.showOffer(c, &in, f)
}

func (s site) showOffer(c web.Context, in *contracts.Answer, f ui.Form) error {
	offer, err := s.Contracts.Offer(c.Ctx(), c.Param("token"), texts.In(c.Ctx()).Lang, in)
	if errors.Is(err, fault.ErrNotFound) {
		return c.ShowAs(http.StatusNotFound, readerviews.Trouble("trouble.dead_offer"))
	}
	if err != nil {
		return err
	}
	if in == nil {
		f = web.FormOf(offer.Answer())
	}
	return c.Show(portalviews.Offer(offer, f))
}

func (s site) consentPDF(c web.Context) error {
	lang := texts.In(c.Ctx()).Lang
	offer, err := s.Contracts.Offer(c.Ctx(), c.Param("token"), lang, nil)
	if err != nil || !offer.Contract.Status.Open() && !offer.Consent.Agreed {
		return cmp.Or(err, fault.ErrNotFound)
	}
	file, err := s.Contracts.PDF(c.Ctx(), offer.Contract, lang)
	if err != nil {
		return err
	}
	return c.SendFile(s.Contracts.FileName(offer.Contract, lang), "application/pdf", file)
}
