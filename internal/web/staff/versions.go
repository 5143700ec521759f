package staff

import (
	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/recordviews"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) listVersions(c web.Context) error {
	record, err := s.Records.Record(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	versions, err := s.Records.Versions(c.Ctx(), record.ID, c.After())
	if err != nil {
		return err
	}
	return c.Show(recordviews.Versions(record, versions))
}

// showVersion also restores it.
func (s *site) showVersion(c web.Context) error {
	record, err := s.Records.Record(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	version, err := s.Records.Version(c.Ctx(), record.ID, c.ID("number"))
	if err != nil {
		return err
	}
	return formPage[dublincore.Restoring]{
		initial: dublincore.Restoring{Version: record.Version},
		rival:   s.lastChange(c, record.Object()),
		show: simply[dublincore.Restoring](func(f ui.Form) templ.Component {
			return recordviews.Version(record, version, f)
		}),
		save: func(in dublincore.Restoring) error {
			err := s.Records.Restore(c.Ctx(), c.User(), record.ID, version.Number, in)
			return doneUnless(err, c, paths.Versions(record.ID), "done.restored")
		},
	}.serve(c)
}
