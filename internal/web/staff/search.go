package staff

import (
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/homeviews"
)

func (s *site) search(c web.Context) error {
	ctx, f := c.Ctx(), homeviews.Findings{Query: c.Query("q")}
	err := atOnce(
		into(&f.Resources, func() (resourcePage, error) {
			return s.Resources.List(ctx, resources.Filter{Query: f.Query, Order: resources.ByTitle}, 0)
		}),
		into(&f.Collections, func() (postgres.Page[resources.Collection], error) {
			return s.Resources.Collections(ctx, 0, f.Query, 0)
		}),
		into(&f.Records, func() (postgres.Page[dublincore.Record], error) {
			return s.Records.List(ctx, dublincore.Filter{Query: f.Query}, 0)
		}),
		into(&f.Publishers, func() (postgres.Page[contracts.Publisher], error) {
			return s.Contracts.Publishers(ctx, f.Query, 0)
		}),
		into(&f.Contracts, func() (postgres.Page[contracts.Contract], error) {
			return s.Contracts.List(ctx, contracts.Filter{Query: f.Query}, 0)
		}),
	)
	if err != nil {
		return err
	}
	return c.Show(homeviews.Search(f))
}
