package portal

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/http"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/texts"
)

const feedEntries = 50

type feedLink struct {
	Rel  string `xml:"rel,attr,omitempty"`
	Href string `xml:"href,attr"`
}

type feedEntry struct {
	ID        string   `xml:"id"`
	Title     string   `xml:"title"`
	Link      feedLink `xml:"link"`
	Published string   `xml:"published"`
	Updated   string   `xml:"updated"`
	Summary   string   `xml:"summary,omitempty"`
}

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	Lang    string      `xml:"xml:lang,attr"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Author  string      `xml:"author>name"`
	Updated string      `xml:"updated"`
	Links   []feedLink  `xml:"link"`
	Entries []feedEntry `xml:"entry"`
}

// feed has the new records and the news.
func (s site) feed(c web.Context) error {
	lang, library := texts.In(c.Ctx()).Lang, c.Visit().Identity()
	entries, err := s.feedEntries(c.Ctx(), lang)
	if err != nil {
		return err
	}
	self := s.Sites.Portal + "/feed.atom?lang=" + lang
	feed := atomFeed{
		Lang: lang, ID: self, Title: library.Name, Author: cmp.Or(library.Institution, library.Name),
		Links:   []feedLink{{"self", self}, {"alternate", s.Sites.Portal + "/"}},
		Updated: timestamp(time.Unix(0, 0)), Entries: entries,
	}
	for _, e := range entries {
		feed.Updated = max(feed.Updated, e.Updated)
	}
	c.Response().Header().Set("Content-Type", "application/atom+xml; charset=utf-8")
	return c.XML(http.StatusOK, feed)
}

func (s site) feedEntries(ctx context.Context, lang string) (entries []feedEntry, _ error) {
	add := func(path, title, summary string, published, updated time.Time) {
		address := s.Sites.Portal + path
		entries = append(entries, feedEntry{
			ID: address, Title: title, Link: feedLink{Href: address}, Summary: summary,
			Published: timestamp(published), Updated: max(timestamp(published), timestamp(updated)),
		})
	}
	additions, err := s.Records.Additions(ctx, "", feedEntries)
	if err != nil {
		return nil, err
	}
	for _, a := range additions {
		add(
			dublincore.PagePath(a.Of), a.Title(lang).Text, a.Summary(lang).Text, a.PublishedAt,
			a.ChangedAt,
		)
	}
	news, err := s.Library.News(ctx, false, 0)
	for _, n := range news.Items {
		add(paths.News(n.ID), n.Title.In(lang), n.Text.In(lang), *s.Clock.StartOf(&n.Day), n.ChangedAt)
	}
	slices.SortStableFunc(entries, func(a, b feedEntry) int {
		return cmp.Compare(b.Published, a.Published)
	})
	return entries[:min(len(entries), feedEntries)], err
}
