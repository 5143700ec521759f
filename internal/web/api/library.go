package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
)

// News is a post on the portal.
type News struct {
	ID      int64  `json:"id" readOnly:"true"`
	Day     string `json:"day" doc:"It shows from this day on."`
	TitleCS string `json:"title_cs"`
	TitleEN string `json:"title_en"`
	TextCS  string `json:"text_cs"`
	TextEN  string `json:"text_en"`
}

func newsOf(n library.News) News {
	return News{n.ID, calendar.Format(&n.Day), n.Title.CS, n.Title.EN, n.Text.CS, n.Text.EN}
}

func (a *api) libraryOperations() {
	k := kind[library.News, News]{
		api: a, path: "/news", name: "a post", find: a.Library.NewsItem, show: plainly(newsOf),
		version: func(n library.News) int64 { return n.Version },
	}
	k.queue(on("GET /news", accounts.View, "List the portal's news"), func(
		ctx context.Context, after int64,
	) (postgres.Page[library.News], error) {
		return a.Library.News(ctx, true, after)
	})
	k.readable(accounts.View)
	k.writable(accounts.Catalogue, func(
		ctx context.Context, by accounts.User, old library.News, in News,
	) (int64, error) {
		return a.Library.SaveNews(ctx, by, old, library.NewsDetails{
			Day: in.Day, TitleCS: in.TitleCS, TitleEN: in.TitleEN, TextCS: in.TextCS, TextEN: in.TextEN,
			Version: old.Version,
		})
	})
	k.deletable(accounts.Catalogue, a.Library.DeleteNews)
	order(a, on("PUT /logo", accounts.Configure, "Replace the portal's logo").takingFile(), func(
		ctx context.Context, by accounts.User, in *Named,
	) error {
		file, err := in.incoming(ctx, library.MaxLogo)
		if err != nil {
			return err
		}
		return a.Library.SetLogo(ctx, by, file)
	})
	order(a, on("DELETE /logo", accounts.Configure, "Remove the portal's logo"), func(
		ctx context.Context, by accounts.User, _ *none,
	) error {
		return a.Library.RemoveLogo(ctx, by)
	})
}
