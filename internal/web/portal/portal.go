// Package portal is the public site. It shows published records and nothing
// else that the desks know, and takes nominations and publishers' consent.
package portal

import (
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/portalviews"
	"github.com/waadmin/waadmin/views/readerviews"
)

const newestCaptures = 10

type site struct{ web.Config }

// New makes the site.
func New(config web.Config) *web.Router {
	s := site{config}
	r := web.NewRouter(config, web.Site{
		Name: "portal", URL: config.Sites.Portal, Trouble: readerviews.Trouble,
	})
	r.Get("/", web.Anyone, s.catalogue)
	r.Get("/search", web.Anyone, s.catalogue)
	r.Get("/resources/:id", web.Anyone, s.Following(audit.Resource, s.resource))
	r.Form("/nominate", web.Anyone, s.nominate)
	r.Form(contracts.ConsentPath+":token", web.Anyone, s.consent)
	r.Get(contracts.ConsentPath+":token/pdf", web.Anyone, s.consentPDF)
	r.Get("/nominations/received", web.Anyone, received)
	r.Get("/nominations/:token", web.Anyone, s.nomination)
	return r
}

func (s site) catalogue(c web.Context) error {
	filter := dublincore.Filter{Query: c.Query("q"), State: dublincore.Published}
	records, err := s.Records.List(c.Ctx(), filter, c.After())
	if err != nil {
		return err
	}
	found := portalviews.Catalogue{Query: filter.Query}
	found.Next, found.Total = records.Next, records.Total
	found.Items, err = postgres.TryMap(records.Items,
		func(r dublincore.Record) (portalviews.Entry, error) { return s.entry(c, r) })
	if err != nil {
		return err
	}
	if found.Address, err = s.archived(c, filter.Query); err != nil {
		return err
	}
	return c.Show(portalviews.Home(found))
}

// archived gives the query as an address, if it is one that has captures.
func (s site) archived(c web.Context, query string) (none weburl.URL, _ error) {
	u, notAddress := weburl.ParseTyped(query)
	if notAddress != nil {
		return none, nil
	}
	captures, err := s.Archive.Captures(c.Ctx(), u, time.Time{}, 1)
	if len(captures) == 0 {
		return none, err
	}
	return u, nil
}

func (s site) entry(c web.Context, record dublincore.Record) (portalviews.Entry, error) {
	r, err := s.Resources.Resource(c.Ctx(), record.ResourceID)
	if err != nil {
		return portalviews.Entry{}, err
	}
	rights, err := s.RightsTo(c, r.Seed.URL)
	others := postgres.Map(r.OtherSeeds, func(s resources.Seed) weburl.URL { return s.URL })
	return portalviews.Entry{Record: record, URL: r.Seed.URL, Others: others, Rights: rights}, err
}

func (s site) resource(c web.Context) error {
	record, err := s.Records.PublishedRecord(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	entry, err := s.entry(c, record)
	if err != nil {
		return err
	}
	captures, err := s.Archive.Captures(c.Ctx(), entry.URL, time.Time{}, newestCaptures)
	if err != nil {
		return err
	}
	var archived []weburl.URL
	for _, other := range entry.Others {
		u, err := s.archived(c, other.String())
		if err != nil {
			return err
		}
		if !u.IsZero() {
			archived = append(archived, u)
		}
	}
	entry.Others = archived
	listed, err := s.Access.ForReaders(c.Ctx(), captures)
	if err != nil {
		return err
	}
	return c.Show(portalviews.Resource(entry, listed, c.InReadingRoom()))
}
