package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) nominate(c web.Context) error {
	return formPage[resources.Details]{
		initial: resources.Details{
			URL:     c.Query("url"),
			Title:   c.Query("title"),
			Curator: c.User().Name,
		},
		show: func(f ui.Form, in resources.Details) (templ.Component, error) {
			curators, err := s.Resources.Curators(c.Ctx())
			if err != nil {
				return nil, err
			}
			known, err := s.known(c, in.URL)
			return resourceviews.Nominate(f, curators, known), err
		},
		save: func(in resources.Details) error {
			r, err := s.Resources.Nominate(c.Ctx(), c.User(), in)
			return doneUnless(err, c, paths.Resource(r.ID), "done.nominated")
		},
	}.serve(c)
}

// known says nothing of text that is no address yet.
func (s *site) known(c web.Context, typed string) (k resourceviews.Known, err error) {
	if k.URL, _ = weburl.ParseTyped(weburl.Tidy(typed)); !k.URL.IsZero() {
		k.Kin, err = s.Resources.KinOf(c.Ctx(), k.URL)
	}
	return k, err
}

func (s *site) showKnown(c web.Context) error {
	known, err := s.known(c, c.Query("url"))
	if err != nil {
		return err
	}
	return c.Show(resourceviews.KnownNotice(known))
}

// suggest is a POST, so that no other site can have the server fetch a page.
func (s *site) suggest(c web.Context) error {
	var in resources.Details
	if _, err := web.ReadForm(c, &in); err != nil {
		return err
	}
	u, notAddress := weburl.ParseTyped(weburl.Tidy(in.URL))
	if notAddress != nil {
		return c.Show(templ.NopComponent)
	}
	page, unread := s.Resources.Suggest(c.Ctx(), c.User(), u)
	return c.Show(resourceviews.Suggestion(page, unread == nil))
}
