package seeder

import (
	"context"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

func (m *move) moveNominations(ctx context.Context) error {
	return m.each(ctx, nominationModel, func(o object) error {
		if m.again(o) {
			return nil
		}
		scope, ok := fault.Invalid{}.Scope("", weburl.Tidy(o.raw("url")), "")
		if !ok {
			m.leave(o, badAddress, o.raw("url"))
			return nil
		}
		n := resources.Nomination{
			URL: scope.URL, Reason: o.text("note"), Proposer: resources.ByReader,
			Name: m.fit(o, "name", o.line("name"), 200), Email: m.email(o, "contact_email"),
			At: m.when(o, "created"), State: resources.Waiting,
		}
		if o.flag("is_cc") {
			n.Reason = joined("\n", n.Reason, m.say("is_cc"))
		}
		if n.Reason = m.fit(o, "note", n.Reason, 2000); o.flag("submitted_by_author") {
			n.Proposer = resources.ByPublisher
		}
		if o.flag("resolved") || !o.active() {
			n.State = resources.Dismissed
		}
		id, err := m.resources.Nominate(ctx, n)
		m.came(o, id)
		return err
	})
}
