package staff

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
)

func (s *site) historyOf(c web.Context, o audit.Object) (desk.History, error) {
	page, err := s.History.Of(c.Ctx(), o, 0)
	return desk.History{Of: o, Page: page}, err
}

// lastChange reads the history only if it is shown.
func (s *site) lastChange(c web.Context, o audit.Object) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		history, err := s.historyOf(c, o)
		if err != nil {
			return err
		}
		return desk.LastChange(history).Render(ctx, w)
	})
}

func (s *site) showHistory(c web.Context) error {
	o := audit.Object{Kind: audit.Kind(web.Text(c.Param("kind"))), ID: c.ID("id")}
	if o.Kind == audit.User {
		if err := c.User().May(accounts.ManageAccounts); err != nil {
			return err
		}
	}
	page, err := s.History.Of(c.Ctx(), o, c.After())
	if err != nil {
		return err
	}
	if len(page.Items) == 0 {
		return fault.ErrNotFound
	}
	return c.Show(desk.HistoryPage(desk.History{Of: o, Page: page}))
}
