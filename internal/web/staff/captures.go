package staff

import (
	"fmt"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/archiveviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) captureRoutes(r *web.Router) {
	r.Get("/resources/:id/captures", accounts.View, s.Following(audit.Resource, s.listCaptures))
	// An export is noted in the history, so no mere link starts one.
	for _, kind := range []audit.Kind{audit.Run, audit.Resource, audit.Collection} {
		r.Post(fmt.Sprintf("/%ss/:id/captures", kind), accounts.Export, s.exportCaptures(kind))
	}
}

// held is what the archive has in a resource's scopes, whoever captured it.
func (s *site) held(c web.Context, r resources.Resource) (h archiveviews.Held, _ error) {
	const counted = 500
	captures, next, err := s.Archive.PageCovered(c.Ctx(), r.Scopes(), "", counted)
	if h.Count, h.More = len(captures), next != ""; err != nil || h.Count == 0 {
		return h, err
	}
	spans, err := s.Archive.Spans(c.Ctx(), []weburl.URL{r.Seed.URL})
	h.Span = spans[0]
	return h, err
}

func (s *site) listCaptures(c web.Context) error {
	r, err := s.Resources.Resource(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	captures, next, err := s.Archive.PageCovered(
		c.Ctx(), r.Scopes(), c.Query(ui.After), postgres.PageSize,
	)
	if err != nil {
		return err
	}
	listed, err := s.Access.List(c.Ctx(), captures)
	if err != nil {
		return err
	}
	return c.Show(archiveviews.Captures(r, listed, next))
}

func (s *site) exportCaptures(kind audit.Kind) web.Handler {
	return func(c web.Context) error {
		var in struct {
			Format exports.Format `form:"format"`
		}
		if _, err := web.ReadForm(c, &in); err != nil {
			return err
		}
		if in.Format != exports.WARC {
			in.Format = exports.WACZ
		}
		return s.SendCaptures(c, audit.Object{Kind: kind, ID: c.ID("id")}, in.Format)
	}
}
