package api

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search"
	"github.com/waadmin/waadmin/internal/search/words"
	"github.com/waadmin/waadmin/internal/web"
)

// Capture is one address at one time.
type Capture struct {
	URL       string    `json:"url"`
	At        time.Time `json:"at"`
	Status    int       `json:"status"`
	MediaType string    `json:"media_type"`
	Digest    string    `json:"digest"`
	File      int64     `json:"file"`
	Rights    string    `json:"rights" enum:"public,reading-room,blocked"`
}

type captureExport struct {
	One
	Format exports.Format `query:"format" default:"wacz" enum:"wacz,warc"`
}

// Hit is a page that has the words.
type Hit struct {
	URL     string    `json:"url"`
	At      time.Time `json:"at"`
	Title   string    `json:"title"`
	Snippet string    `json:"snippet"`
	Rights  string    `json:"rights" enum:"public,reading-room"`
}

type textQuery struct {
	Paged
	Query      string       `query:"q" required:"true"`
	Site       string       `query:"site" doc:"Without one, each site gives only its best pages."`
	Collection int64        `query:"collection"`
	Year       int          `query:"year"`
	Type       extract.Kind `query:"type" enum:"html,text,pdf"`
}

func (a *api) captureOperations() {
	ask(a, a.resource().at("GET captures", accounts.View, "List the captures in a resource's scopes"),
		a.listCaptures)
	for _, of := range []audit.Kind{audit.Run, audit.Resource, audit.Collection} {
		o := on(fmt.Sprintf("POST /%ss/{id}/export", of), accounts.Export,
			fmt.Sprintf("Export a %s's captures", of))
		send(a, o, binaryType, func(c web.Context, in *captureExport) error {
			return a.SendCaptures(c, audit.Object{Kind: of, ID: in.ID}, in.Format)
		})
	}
	ask(a, on("GET /archive/years", accounts.View, "List the yearly figures"), func(
		ctx context.Context, _ accounts.User, _ *none,
	) (Page[YearlyFigures], error) {
		years, err := a.Exports.Years(ctx)
		return wholeOf(years, func(y exports.Year) YearlyFigures { return YearlyFigures(y) }), err
	})
	ask(a, on("GET /texts", accounts.View, "Search the full text as the reading room does"), a.search)
	a.chore(on("POST /texts/rebuild", accounts.Keep, "Build the text index again"), a.Search.Rebuild)
}

// YearlyFigures has the columns of `export figures`.
type YearlyFigures map[string]int64

func (a *api) listCaptures(
	ctx context.Context, _ accounts.User, in *Bookmarked,
) (page Page[Capture], _ error) {
	r, err := a.Resources.Resource(ctx, in.ID)
	if err != nil {
		return page, err
	}
	captures, next, err := a.Archive.PageCovered(ctx, r.Scopes(), in.After, postgres.PageSize)
	if err != nil {
		return page, err
	}
	listed, err := a.Access.List(ctx, captures)
	page.Next, page.Items = next, postgres.Map(listed, func(l access.Listed) Capture {
		return Capture{l.URL.String(), l.At, l.Status, l.MediaType, l.Digest, l.FileID, string(l.Level)}
	})
	return page, err
}

func (a *api) search(ctx context.Context, _ accounts.User, in *textQuery) (Page[Hit], error) {
	found, err := a.Search.Search(ctx, search.Request{
		Query: in.Query, Site: in.Site, Collection: in.Collection, Year: in.Year, Kind: in.Type,
		Page: int(in.after()), InReadingRoom: true,
	})
	var page postgres.Page[search.Page]
	for _, site := range found.Sites {
		page.Items = append(page.Items, site.Pages...)
	}
	if found.HasNext {
		page.Next = in.after() + 1
	}
	return pageOf(page, func(p search.Page) Hit {
		snippet := postgres.Map(p.Snippet, func(part words.Part) string { return part.Text })
		newest := p.Newest
		return Hit{
			newest.URL.String(), newest.At, p.Title, strings.Join(snippet, ""), string(newest.Level),
		}
	}), err
}
