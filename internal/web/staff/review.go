package staff

import (
	"context"
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/qaviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) reviewRoutes(r *web.Router) {
	r.Get("/results/:id", accounts.View, s.withItem(s.resultPage))
	r.Post("/results/:id", accounts.Check, s.withItem(s.resultPage))
	r.Get("/results/:id/log", accounts.Harvest, s.withItem(s.resultLog))
	r.Get("/results/:id/picture", accounts.View, s.resultPicture)
	r.Post("/results/:id/mend/:remedy", accounts.Harvest, s.withItem(s.mend))
	r.Post("/results/:id/assign", accounts.Check, s.assignResult)
	r.Post("/results/:id/accept", accounts.Check, s.acceptFinding)
	r.Post("/results/:id/pin", accounts.Check, switchResult(s.Quality.Pin, true))
	r.Post("/results/:id/unpin", accounts.Check, switchResult(s.Quality.Pin, false))
	r.Post("/results/:id/hide", accounts.Check, switchResult(s.Quality.Hide, true))
	r.Post("/results/:id/show", accounts.Check, switchResult(s.Quality.Hide, false))
}

func (s *site) withItem(h func(web.Context, qa.Item) error) web.Handler {
	return func(c web.Context) error {
		item, err := s.Quality.ItemFor(c.Ctx(), c.User(), c.ID("id"))
		if err != nil {
			return err
		}
		return h(c, item)
	}
}

func sameResult(c web.Context) string { return qaviews.Within(c.Ctx(), paths.Result(c.ID("id"))) }

// resultPage shows a result, and takes the form for a check.
func (s *site) resultPage(c web.Context, item qa.Item) error {
	if item.Purpose == harvests.Patch {
		id, err := s.Quality.Mended(c.Ctx(), item.Result)
		if err != nil {
			return err
		}
		return c.SeeOther(paths.Result(id))
	}
	return formPage[qa.Judgement]{
		show: func(f ui.Form, _ qa.Judgement) (templ.Component, error) {
			review, err := s.review(c, item)
			if f.Failed() {
				review.Form = f
			}
			return qaviews.Show(review), err
		},
		save: func(in qa.Judgement) error {
			err := s.Quality.Record(c.Ctx(), c.User(), item.ID, in)
			next := sameResult(c)
			if err == nil && c.FormValue("onward") != "" && c.FormValue("stay") == "" {
				next, err = s.following(c)
			}
			return doneUnless(err, c, next, "done.checked")
		},
	}.serve(c)
}

func (s *site) review(c web.Context, item qa.Item) (r qaviews.Review, _ error) {
	ctx, capture := c.Ctx(), access.Capture{URL: item.Seed, At: item.CapturedAt}
	r.Item = item
	err := postgres.InTurn(
		func() (err error) { r.Run, err = s.Harvests.Run(ctx, r.RunID); return err },
		func() (err error) { r.Rights, err = s.Access.Decide(ctx, capture); return err },
		func() (err error) { r.Series, err = s.Quality.Series(ctx, r.ID, ui.ChartBars); return err },
		func() (err error) { r.Checks, err = s.Quality.Checks(ctx, r.ID); return err },
		func() (err error) { r.Mends, err = s.Quality.Mends(ctx, r.ID); return err },
		func() (err error) { r.Misses, err = s.Quality.Misses(ctx, r.ID); return err },
		func() (err error) { r.Problems, err = s.unsettled(c, r.ResourceID); return err },
		func() (err error) { r.Curators, err = s.Quality.People(ctx, accounts.Check); return err },
		func() (err error) { r.History, err = s.historyOf(c, r.Object()); return err },
		// Read last, so that a mend that has just ended is never shown with the findings before it.
		func() (err error) { r.Item, err = s.Quality.Item(ctx, r.ID); return err },
	)
	return r, err
}

func (s *site) resultLog(c web.Context, item qa.Item) error {
	log, err := s.Quality.Log(c.Ctx(), item.Result, c.Query("q"))
	if err != nil {
		return err
	}
	return c.Show(qaviews.Log(item.Result, log))
}

func (s *site) resultPicture(c web.Context) error {
	picture, err := s.Quality.Picture(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/jpeg", picture)
}

func (s *site) mend(c web.Context, item qa.Item) error {
	remote, err := s.Quality.Mend(c.Ctx(), c.User(), item.ID, findings.Remedy(c.Param("remedy")))
	var form ui.Form
	switch {
	case remote != nil && err == nil:
		return c.SeeOther(paths.Remote(remote.Token))
	case err == nil || !web.Mark(c, &form, err):
		return doneUnless(err, c, sameResult(c), "done.mending")
	}
	review, err := s.review(c, item)
	if review.MendForm = form; err != nil {
		return err
	}
	// The page may ask for itself again.
	c.Visit().URL = &url.URL{Path: paths.Result(item.ID), RawQuery: c.Request().URL.RawQuery}
	return c.Show(qaviews.Show(review))
}

func (s *site) assignResult(c web.Context) error {
	var in ticked
	_, err := web.ReadForm(c, &in)
	if err == nil {
		err = s.Quality.Assign(c.Ctx(), c.User(), []int64{c.ID("id")}, in.To)
	}
	return doneUnless(err, c, sameResult(c), "done.assigned")
}

func (s *site) acceptFinding(c web.Context) error {
	kind := findings.Kind(c.Request().PostFormValue("flaw"))
	err := s.Quality.Accept(c.Ctx(), c.User(), c.ID("id"), kind)
	return doneUnless(err, c, sameResult(c), "done.saved")
}

func switchResult(
	set func(context.Context, accounts.User, int64, bool) error, on bool,
) web.Handler {
	return func(c web.Context) error {
		return doneUnless(set(c.Ctx(), c.User(), c.ID("id"), on), c, sameResult(c), "done.saved")
	}
}
