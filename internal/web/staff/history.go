package staff

import (
	"cmp"
	"context"
	"io"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
)

func (s *site) historyOf(c web.Context, o audit.Object) (desk.History, error) {
	return s.historyAfter(c, o, 0)
}

func (s *site) historyAfter(c web.Context, o audit.Object, after int64) (desk.History, error) {
	page, err := s.HistoryFor(c.Ctx(), c.User(), o, after)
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
	o, err := s.History.Successor(c.Ctx(), o)
	if err != nil {
		return err
	}
	history, err := s.historyAfter(c, o, c.After())
	if err != nil || len(history.Items) == 0 {
		return cmp.Or(err, fault.ErrNotFound)
	}
	return c.Show(desk.HistoryPage(history))
}
