package metadata

import "github.com/waadmin/waadmin/internal/format/xmlout"

func (m *modsExport) subjects() {
	for _, h := range m.Headings {
		for _, label := range h.labels() {
			m.subject("topic", label, h)
		}
	}
	m.freeSubjects(Subject, "topic")
	m.freeSubjects(Spatial, "geographic")
	m.freeSubjects(Temporal, "temporal")
	for _, h := range m.Headings {
		m.leaf("classification", h.UDC, "authority", "udc")
		m.leaf("classification", h.DDC, "authority", "ddc")
	}
}

func (m *modsExport) freeSubjects(element Element, name string) {
	for _, s := range m.each(element) {
		m.subject(name, s, Heading{})
	}
}

func (m *modsExport) subject(name string, s Statement, from Heading) {
	if s.Text == "" {
		return
	}
	m.start("subject",
		"authority", from.Scheme, "valueURI", xmlout.URI(from.URI), "xml:lang", xmlout.Lang(s.Lang))
	m.leaf(name, s.Text)
	m.end("subject")
}

func (m *modsExport) relations() {
	m.related(IsPartOf, "host")
	m.related(Replaces, "preceding")
	m.related(Source, "original")
	m.related(Relation, "")
}

func (m *modsExport) related(element Element, kind string) {
	for _, s := range m.each(element) {
		m.start("relatedItem", "type", kind)
		if isURL(s.Text) {
			m.leaf("identifier", s.Text, "type", "uri")
		} else {
			m.title(s, "")
		}
		m.end("relatedItem")
	}
}

func (m *modsExport) identifiers() {
	m.plain(ISSN, "identifier", "issn")
	m.plain(CatalogueNumber, "identifier", "local")
	for _, s := range m.each(Identifier) {
		switch {
		case m.isOwnURL(s.Text):
		case isURL(s.Text):
			m.leaf("identifier", s.Text, "type", "uri")
		default:
			m.leaf("identifier", s.Text)
		}
	}
}

func (m *modsExport) locations() {
	if m.LiveURL == "" && m.ArchiveURL == "" && m.PortalURL == "" {
		return
	}
	m.start("location")
	m.leaf("url", xmlout.URI(m.LiveURL), "displayLabel", m.say(liveSite))
	m.leaf("url", xmlout.URI(m.ArchiveURL),
		"displayLabel", m.say(archivedSite), "access", "raw object")
	m.leaf("url", xmlout.URI(m.PortalURL),
		"displayLabel", m.say(portalPage), "access", "object in context", "usage", "primary")
	m.end("location")
}
