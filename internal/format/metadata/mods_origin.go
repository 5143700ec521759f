package metadata

import "strings"

func (m *modsExport) genres() {
	if m.Collection {
		m.leaf("typeOfResource", "text", "collection", "yes")
	} else {
		m.leaf("typeOfResource", "text")
	}
	m.leaf("genre", "web site", "authority", "marcgt")
	for _, s := range m.each(Type) {
		m.leaf("genre", s.Text, "authority", "dct")
	}
}

func (m *modsExport) origin() {
	m.start("originInfo")
	if country := m.country(); country != "" {
		m.start("place")
		m.leaf("placeTerm", country, "type", "code", "authority", "marccountry")
		m.end("place")
	}
	m.plain(Publisher, "publisher", "")
	m.dates(Issued, "dateIssued")
	m.dates(Date, "dateOther")
	first, last := m.captures()
	m.period("dateCaptured", first, last)
	m.leaf("issuance", "integrating resource")
	for _, s := range m.each(Periodicity) {
		m.leaf("frequency", m.say(frequency(s.Text).name), "xml:lang", m.by.Lang)
	}
	m.end("originInfo")
}

func (m *modsExport) dates(element Element, name string) {
	for _, s := range m.each(element) {
		if start, end, isRange := strings.Cut(s.Text, "/"); isRange {
			m.period(name, start, end)
		} else {
			m.leaf(name, s.Text, "encoding", "w3cdtf")
		}
	}
}

func (m *modsExport) period(name, start, end string) {
	m.leaf(name, start, "encoding", "w3cdtf", "point", "start")
	m.leaf(name, end, "encoding", "w3cdtf", "point", "end")
}

func (m *modsExport) languages() {
	for _, s := range m.each(Language) {
		m.language("language", s.Text)
	}
}

func (m *modsExport) language(name, lang string) {
	m.start(name)
	if code := marcLanguage(lang); code != "" {
		m.leaf("languageTerm", code, "type", "code", "authority", "iso639-2b")
	} else {
		m.leaf("languageTerm", lang, "type", "text")
	}
	m.end(name)
}

func (m *modsExport) carrier() {
	m.start("physicalDescription")
	m.leaf("form", "electronic", "authority", "marcform")
	m.plain(Format, "internetMediaType", "")
	m.leaf("digitalOrigin", "born digital")
	m.end("physicalDescription")
}
