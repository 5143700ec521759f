package library

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/library/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// News is one item of the portal's news.
type News struct {
	ID int64
	// Day is the first on which readers see it.
	Day         time.Time
	Title, Text resources.Bilingual
	ChangedAt   time.Time
	Version     int64
}

// NewsDetails are what is filled in for an item.
type NewsDetails struct {
	Day     string `form:"day" validate:"required"`
	TitleCS string `form:"title_cs" validate:"line,max=300"`
	TitleEN string `form:"title_en" validate:"line,max=300"`
	TextCS  string `form:"text_cs" validate:"text,max=20000"`
	TextEN  string `form:"text_en" validate:"text,max=20000"`
	Version int64  `form:"version"`
}

// Details gives the item for editing.
func (n News) Details() NewsDetails {
	return NewsDetails{
		calendar.Format(&n.Day), n.Title.CS, n.Title.EN, n.Text.CS, n.Text.EN, n.Version,
	}
}

// Object names the item in the history.
func (n News) Object() audit.Object { return audit.Object{Kind: audit.News, ID: n.ID} }

func (n News) fields() audit.Fields {
	return audit.Fields{
		{"shown_on", calendar.Format(postgres.Nullable(n.Day))},
		{"title_cs", n.Title.CS},
		{"title_en", n.Title.EN},
		{"text_cs", n.Text.CS},
		{"text_en", n.Text.EN},
	}
}

// NewsItem finds an item, whatever its day.
func (d *Desk) NewsItem(ctx context.Context, id int64) (_ News, err error) {
	defer fault.Wrap(&err, "find news item %d", id)
	return postgres.One(d.loadNews(ctx, []int64{id}))
}

// News lists the items whose day has come, or those still coming too, newest first.
func (d *Desk) News(
	ctx context.Context, coming bool, after int64,
) (page postgres.Page[News], err error) {
	defer fault.Wrap(&err, "list the news")
	rows, err := db.New(d.pool).ListNews(ctx, db.ListNewsParams{
		Coming: coming, Today: d.clock.Today(), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.loadNews)
}

func (d *Desk) loadNews(ctx context.Context, ids []int64) ([]News, error) {
	rows, err := db.New(d.pool).NewsByID(ctx, ids)
	return postgres.Map(rows, func(row db.News) News {
		return News{
			ID: row.ID, Day: row.Day, ChangedAt: row.ChangedAt, Version: row.Version,
			Title: resources.Bilingual{CS: row.TitleCs, EN: row.TitleEn},
			Text:  resources.Bilingual{CS: row.TextCs, EN: row.TextEn},
		}
	}), err
}

// SaveNews changes an item, or adds one if old has no ID.
func (d *Desk) SaveNews(
	ctx context.Context, by accounts.User, old News, in NewsDetails,
) (id int64, err error) {
	defer fault.Wrap(&err, "save news item %d", old.ID)
	problems := fault.Check(in)
	n := News{
		ID: old.ID, Day: postgres.Value(problems.Date("day", in.Day)), ChangedAt: d.clock.Now(),
		Title: resources.Bilingual{CS: in.TitleCS, EN: in.TitleEN},
		Text:  resources.Bilingual{CS: in.TextCS, EN: in.TextEN}, Version: in.Version,
	}
	if n.Title == (resources.Bilingual{}) {
		problems.Add("title_cs", "one_language")
	}
	if err := cmp.Or(by.May(accounts.Catalogue), problems.Err()); err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if n.ID, err = putNews(ctx, db.New(tx), n); err != nil {
			return err
		}
		return audit.WriteEdit(
			ctx, tx, d.newsEntry(by, "news.save", n, audit.Diff(old.fields(), n.fields())),
		)
	})
	return n.ID, err
}

func putNews(ctx context.Context, q *db.Queries, n News) (int64, error) {
	if n.ID == 0 {
		return q.InsertNews(ctx, db.InsertNewsParams{
			Day: n.Day, TitleCs: n.Title.CS, TitleEn: n.Title.EN, TextCs: n.Text.CS, TextEn: n.Text.EN,
			ChangedAt: n.ChangedAt,
		})
	}
	return n.ID, postgres.Changed(q.UpdateNews(ctx, db.UpdateNewsParams{
		Day: n.Day, TitleCs: n.Title.CS, TitleEn: n.Title.EN, TextCs: n.Text.CS, TextEn: n.Text.EN,
		ChangedAt: n.ChangedAt, ID: n.ID, Version: n.Version,
	}))
}

// DeleteNews deletes an item. Its text stays in the history.
func (d *Desk) DeleteNews(ctx context.Context, by accounts.User, n News) (err error) {
	defer fault.Wrap(&err, "delete news item %d", n.ID)
	if err := by.May(accounts.Catalogue); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		if err := postgres.Changed(db.New(tx).DeleteNews(ctx, n.ID)); err != nil {
			return err
		}
		return audit.Write(ctx, tx, d.newsEntry(by, "news.delete", n, audit.Diff(n.fields(), nil)))
	})
}

func (d *Desk) newsEntry(by accounts.User, action string, n News, c []audit.Change) audit.Entry {
	return audit.Entry{
		At: d.clock.Now(), By: by.Actor(), Action: action, Subject: n.Object(), Name: n.Title.In("cs"),
		Changes: c,
	}
}
