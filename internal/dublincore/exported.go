package dublincore

import (
	"fmt"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/replay"
)

// exporter turns entries into what other systems get.
type exporter struct {
	desk *Desk
	// Settings are zero for a digest, which no address is a part of.
	library.Settings
	// rights keeps the statements made so far, which most records share.
	rights map[[2]any]metadata.Statements
}

func (d *Desk) exporter(s library.Settings) exporter {
	return exporter{d, s, map[[2]any]metadata.Statements{}}
}

// PagePath is a record's page on the portal.
func PagePath(of audit.Object) string { return fmt.Sprintf("/%ss/%d", of.Kind, of.ID) }

func (x exporter) record(e Entry) metadata.Record {
	span, main := e.Span(), e.Main()
	r := metadata.Record{
		ID: e.Name(), Collection: e.OfCollection(), Withdrawn: e.State == Withdrawn,
		Created: e.CreatedAt, Changed: e.ChangedAt,
		Statements:   slices.Concat(x.computed(e), e.Statements),
		Headings:     postgres.Map(e.Subjects, func(s Subject) metadata.Heading { return s.Heading }),
		FirstCapture: x.day(span.First), LastCapture: x.day(span.Last),
		Open: main.Level == access.Public && !main.Hidden, PortalURL: x.PortalURL + PagePath(e.Of),
	}
	if len(e.Seeds) > 0 {
		r.LiveURL, r.ArchiveURL = main.URL.String(), x.ReplayURL+replay.ListPath(main.URL)
	}
	return r
}

func (x exporter) day(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return x.desk.clock.DayOf(at).Format(time.DateOnly)
}

func (x exporter) computed(e Entry) metadata.Statements {
	list := slices.Clip(x.rightsOf(e))
	if main := e.Main(); main.Reason == access.UnderLicence {
		list = append(list, metadata.Statement{
			Element: metadata.License, Text: main.Contract.Licence.Deed(),
		})
	}
	for _, collection := range e.PartOf {
		title := collection.Title(x.Agency().Lang)
		title.Element = metadata.IsPartOf
		list = append(list, title)
	}
	return list
}

func languages() []string { return []string{"cs", "en"} }

// rightsOf starts each statement with words by which an import knows it as computed.
func (x exporter) rightsOf(e Entry) metadata.Statements {
	key, arg := e.Rights()
	known := [2]any{key, arg}
	if x.rights[known] == nil {
		x.rights[known] = postgres.Map(languages(), func(lang string) metadata.Statement {
			text := x.desk.say(lang, "statement.prefix") + " " + x.desk.say(lang, key, arg)
			return metadata.Statement{Element: metadata.AccessRights, Text: text, Lang: lang}
		})
	}
	return x.rights[known]
}
