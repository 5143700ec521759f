package portal

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/web"
)

// A sitemap may hold 50,000 addresses, but so many take a tenth of a second to write.
const placesInSitemap = 5000

const sitemapNamespace = "http://www.sitemaps.org/schemas/sitemap/0.9"

type location struct {
	Address string `xml:"loc"`
	Changed string `xml:"lastmod,omitempty"`
}

type urlSet struct {
	XMLName xml.Name
	Pages   []location `xml:"url"`
	Parts   []location `xml:"sitemap"`
}

func (s site) robots(c web.Context) error {
	rules := "User-agent: *\n"
	for _, path := range []string{"/_wa/prefer", contracts.ConsentPath, "/nominations/"} {
		rules += "Disallow: " + path + "\n"
	}
	return c.String(http.StatusOK, rules+"Sitemap: "+s.Sites.Portal+"/sitemap.xml\n")
}

// sitemap becomes an index once one file cannot hold the pages.
func (s site) sitemap(c web.Context) error {
	figures, err := s.Records.Figures(c.Ctx())
	if err != nil {
		return err
	}
	if figures.Last <= placesInSitemap {
		return s.sendSitemap(c, 0)
	}
	index := urlSet{XMLName: xml.Name{Space: sitemapNamespace, Local: "sitemapindex"}}
	for part := int64(0); part*placesInSitemap < figures.Last; part++ {
		index.Parts = append(index.Parts, location{
			Address: fmt.Sprint(s.Sites.Portal, "/sitemaps/", part),
		})
	}
	return c.XML(http.StatusOK, index)
}

func (s site) sitemapPart(c web.Context) error { return s.sendSitemap(c, c.ID("part")) }

func (s site) sendSitemap(c web.Context, part int64) error {
	pages, err := s.Records.Pages(c.Ctx(), part*placesInSitemap, (part+1)*placesInSitemap)
	if err != nil {
		return err
	}
	set := urlSet{XMLName: xml.Name{Space: sitemapNamespace, Local: "urlset"}}
	if part == 0 {
		for _, path := range []string{
			"/", "/about", "/news", "/subjects", "/keywords", "/publishers", "/collections",
		} {
			set.Pages = append(set.Pages, location{Address: s.Sites.Portal + path})
		}
	}
	for _, page := range pages {
		set.Pages = append(set.Pages, location{s.Sites.Portal + page.Path, timestamp(page.ChangedAt)})
	}
	return c.XML(http.StatusOK, set)
}

func timestamp(at time.Time) string { return at.UTC().Format(time.RFC3339) }
