package portal

import (
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/portalviews"
	"github.com/waadmin/waadmin/views/searchviews"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

func (s site) search(c web.Context) (err error) {
	found := portalviews.Findings{Filter: dublincore.Filter{
		Query: c.Query("q"), Keyword: c.Query("keyword"), Publisher: c.Query("publisher"),
	}}
	if key := c.Query("subject"); key != "" {
		if found.Subject, err = s.Records.Subject(c.Ctx(), key); err != nil {
			return err
		}
		found.Filter.Subject = found.Subject.ID
	}
	var searches errgroup.Group
	searches.Go(func() (err error) {
		if found.Page, err = s.page(c, found.Filter); err == nil {
			found.Address, err = s.archived(c, found.Filter.Query)
		}
		return err
	})
	if query := found.Filter.Query; query != "" && found.Filter == (dublincore.Filter{Query: query}) {
		found.Texts, err = s.texts(c)
	}
	if err := errors.Join(err, searches.Wait()); err != nil {
		return err
	}
	return c.Show(portalviews.Search(found))
}

// texts lets readers filter only by a collection that is published.
func (s site) texts(c web.Context) (*searchviews.Findings, error) {
	if id := c.Number("collection"); id != 0 {
		_, err := s.Records.PublicEntry(c.Ctx(), audit.Object{Kind: audit.Collection, ID: id})
		if err != nil {
			return nil, err
		}
	}
	found, err := s.SearchTexts(c, c.InReadingRoom())
	if err != nil {
		return nil, err
	}
	collections, err := s.Records.PublicCollections(c.Ctx())
	found.Collections = postgres.Map(collections, func(r dublincore.Record) ui.Option {
		return ui.Option{Value: fmt.Sprint(r.Of.ID), Label: r.Title(texts.In(c.Ctx()).Lang).Text}
	})
	return &found, err
}

func (s site) page(
	c web.Context, f dublincore.Filter,
) (page postgres.Page[portalviews.Card], _ error) {
	entries, err := s.Records.PublicList(c.Ctx(), f, c.After())
	if err != nil {
		return page, err
	}
	page.Next, page.Total = entries.Next, entries.Total
	page.Items, err = s.cards(c, entries.Items)
	return page, err
}

// archived gives the query as an address, if readers may know that it has captures.
func (s site) archived(c web.Context, query string) (none weburl.URL, _ error) {
	u, notAddress := weburl.ParseTyped(query)
	if notAddress != nil {
		return none, nil
	}
	o, err := postgres.One(s.Access.Outlooks(c.Ctx(), []weburl.URL{u}))
	if o.Hidden || o.First.IsZero() {
		return none, err
	}
	return u, nil
}

func (s site) subjects(c web.Context) error {
	list, err := s.Records.PublicSubjects(c.Ctx())
	if err != nil {
		return err
	}
	return c.Show(portalviews.Subjects(list))
}

func (s site) terms(e metadata.Element) web.Handler {
	return func(c web.Context) error {
		terms, next, err := s.Records.PublicTerms(c.Ctx(), e, c.Query("from"))
		if err != nil {
			return err
		}
		return c.Show(portalviews.Terms(e, terms, next))
	}
}

func (s site) collections(c web.Context) error {
	page, err := s.page(c, dublincore.Filter{Kind: audit.Collection})
	if err != nil {
		return err
	}
	return c.Show(portalviews.Collections(page))
}

func (s site) collection(c web.Context, e dublincore.Entry) (err error) {
	var page portalviews.Shelf
	if page.Card, err = postgres.One(s.cards(c, []dublincore.Entry{e})); err != nil {
		return err
	}
	if page.Sites, err = s.page(c, dublincore.Filter{Collection: e.Of.ID}); err != nil {
		return err
	}
	parts, err := s.Records.PublicParts(c.Ctx(), e.Of.ID)
	if err != nil {
		return err
	}
	if page.Parts, err = s.cards(c, parts); err != nil {
		return err
	}
	return c.Show(portalviews.Collection(page))
}

func (s site) seedList(c web.Context, e dublincore.Entry) error {
	name := fmt.Sprintf("collection-%d-seeds.txt", e.Of.ID)
	return c.SendStream(name, "text/plain; charset=utf-8", func(w io.Writer) error {
		return s.Records.EachPublicSeed(c.Ctx(), e.Of.ID, func(u weburl.URL) error {
			return postgres.Done(fmt.Fprintln(w, u))
		})
	})
}
