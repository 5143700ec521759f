package metadata

import (
	"time"

	"github.com/waadmin/waadmin/internal/format/xmlout"
)

// modsExport appends a record's elements to b.
type modsExport struct {
	*export
	b []byte
}

func (e *export) appendMODS(b []byte) []byte {
	m := modsExport{e, append(b, `<mods xmlns="`+modsNamespace+`"`+
		schemaLocation+`"`+modsNamespace+" "+modsSchema+`" version="3.7">`...)}
	m.titles()
	m.names(Creator, "cre")
	m.names(Contributor, "ctb")
	m.genres()
	m.origin()
	m.languages()
	m.carrier()
	m.notes()
	m.subjects()
	m.relations()
	m.identifiers()
	m.locations()
	m.rights()
	m.recordInfo()
	m.end("mods")
	return m.b
}

func (m *modsExport) start(name string, attributes ...string) {
	m.b = xmlout.Open(m.b, name, attributes...)
}

func (m *modsExport) end(name string) { m.b = xmlout.Close(m.b, name) }

func (m *modsExport) leaf(name, text string, attributes ...string) {
	m.b = xmlout.Element(m.b, name, text, attributes...)
}

// plain appends an element for each value, with its language and a type that may be empty.
func (m *modsExport) plain(element Element, name, kind string) {
	for _, s := range m.each(element) {
		m.leaf(name, s.Text, "type", kind, "xml:lang", xmlout.Lang(s.Lang))
	}
}

func (m *modsExport) titles() {
	for n, s := range m.each(Title) {
		switch {
		case n == 0:
			skipped := article(s.Text, m.titleLang())
			m.start("titleInfo", "usage", "primary", "xml:lang", xmlout.Lang(s.Lang))
			m.leaf("nonSort", skipped, "xml:space", "preserve")
			m.leaf("title", s.Text[len(skipped):])
			m.end("titleInfo")
		case m.isTranslation(s):
			m.title(s, "translated")
		default:
			m.title(s, "")
		}
	}
	for _, s := range m.each(Alternative) {
		m.title(s, "alternative")
	}
}

func (m *modsExport) title(s Statement, kind string) {
	m.start("titleInfo", "type", kind, "xml:lang", xmlout.Lang(s.Lang))
	m.leaf("title", s.Text)
	m.end("titleInfo")
}

func (m *modsExport) names(element Element, role string) {
	for _, s := range m.each(element) {
		m.start("name", "xml:lang", xmlout.Lang(s.Lang))
		m.leaf("namePart", s.Text)
		m.start("role")
		m.leaf("roleTerm", role, "type", "code", "authority", "marcrelator")
		m.end("role")
		m.end("name")
	}
}

func (m *modsExport) notes() {
	m.plain(Description, "abstract", "")
	m.plain(Abstract, "abstract", "abstract")
	m.plain(Coverage, "note", "coverage")
}

func (m *modsExport) rights() {
	m.plain(AccessRights, "accessCondition", "restriction on access")
	m.plain(License, "accessCondition", "license")
	m.plain(Rights, "accessCondition", "use and reproduction")
}

func (m *modsExport) recordInfo() {
	m.start("recordInfo")
	m.leaf("recordContentSource", m.by.Code, "authority", "marcorg")
	m.leaf("recordCreationDate", m.Created.UTC().Format(time.RFC3339), "encoding", "w3cdtf")
	m.leaf("recordChangeDate", m.Changed.UTC().Format(time.RFC3339), "encoding", "w3cdtf")
	m.leaf("recordIdentifier", m.ID, "source", m.by.Code)
	m.language("languageOfCataloging", m.by.Lang)
	if m.Withdrawn {
		m.leaf("recordInfoNote", m.say(withdrawnNote), "type", "withdrawn")
	}
	m.end("recordInfo")
}
