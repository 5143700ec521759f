package staff

import (
	"net/url"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/qaviews"
)

func (s *site) resultRoutes(r *web.Router) {
	r.Get("/results", accounts.View, s.listResults)
	r.Post("/results/bulk", accounts.Check, s.changeResults)
	r.Get("/results/:id/next", accounts.View, s.nextResult)
	r.Get("/preview", accounts.View, s.preview)
}

func resultFilter(c web.Context) qa.Filter {
	return qa.Filter{
		Verdict: qa.Verdict(c.Query("verdict")), RunID: c.Number("run"), Query: c.Query("q"),
		Kind: findings.Kind(c.Query("flaw")), AssigneeID: c.Number("assignee"),
	}
}

func (s *site) listResults(c web.Context) (err error) {
	var l qaviews.Listing
	filter := resultFilter(c)
	if l.Results, err = s.Quality.List(c.Ctx(), c.User(), filter, c.After()); err != nil {
		return err
	}
	if l.Counts, err = s.Quality.Counts(c.Ctx(), c.User(), filter); err != nil {
		return err
	}
	if l.Curators, err = s.Quality.People(c.Ctx(), accounts.Check); err != nil {
		return err
	}
	if filter.RunID != 0 {
		if l.Run, err = s.Harvests.Run(c.Ctx(), filter.RunID); err != nil {
			return err
		}
	}
	return c.Show(qaviews.List(l))
}

// ticked is the form under a list of results.
type ticked struct {
	IDs     []int64 `form:"ids"`
	Approve bool    `form:"approve"`
	To      int64   `form:"to"`
}

func (s *site) changeResults(c web.Context) error {
	var in ticked
	back := qaviews.Within(c.Ctx(), "/results")
	if _, err := web.ReadForm(c, &in); err != nil || len(in.IDs) == 0 {
		return doneUnless(err, c, back, "done.none_ticked")
	}
	if !in.Approve {
		return doneUnless(s.Quality.Assign(c.Ctx(), c.User(), in.IDs, in.To), c, back, "done.assigned")
	}
	n, err := s.Quality.Approve(c.Ctx(), c.User(), in.IDs)
	if n < len(in.IDs) {
		return doneUnless(err, c, back, "done.some_approved")
	}
	return doneUnless(err, c, back, "done.approved")
}

// following is the page of the next result in the visitor's list, or else the list.
func (s *site) following(c web.Context) (string, error) {
	id, err := s.Quality.Next(c.Ctx(), c.User(), resultFilter(c), c.ID("id"))
	if id == 0 {
		return qaviews.Within(c.Ctx(), "/results"), err
	}
	return qaviews.Within(c.Ctx(), paths.Result(id)), err
}

func (s *site) nextResult(c web.Context) error {
	next, err := s.following(c)
	if err != nil {
		return err
	}
	return c.SeeOther(next)
}

// preview sends a member of staff to the replay site with a grant.
func (s *site) preview(c web.Context) error {
	grant, err := s.Accounts.GrantPreview(c.Ctx(), sessionOf(c))
	if err != nil {
		return err
	}
	return c.SeeOther(s.previewURL(grant, c.Query("to")))
}

func (s *site) previewURL(grant, archival string) string {
	return s.Sites.Replay + "/_wa/preview?" + url.Values{"grant": {grant}, "to": {archival}}.Encode()
}
