package metadata

import (
	"regexp"
	"strings"

	"github.com/waadmin/waadmin/internal/format/marc"
)

func (m marcExport) notes() {
	for _, s := range m.each(Issued) {
		m.out.Add("362", "1 ", marc.Sub('a', m.say(issuedNote)+strings.Replace(s.Text, "/", "–", 1)))
	}
	m.labelled(Date, "500", "  ", dateNote)
	m.labelled(Coverage, "500", "  ", coverageNote)
	if first, last := m.captures(); first != last {
		m.out.Add("500", "  ", marc.Sub('a', m.say(capturesNote)+first+" – "+last))
	} else if first != "" {
		m.out.Add("500", "  ", marc.Sub('a', m.say(capturesNote)+first))
	}
	m.access()
	m.plain(Description, "520", "  ")
	m.plain(Abstract, "520", "3 ")
	for _, s := range m.each(License) {
		if isURL(s.Text) {
			m.out.Add("540", "  ", marc.Sub('a', licenceName(s.Text)), marc.Sub('u', s.Text))
		} else {
			m.out.Add("540", "  ", marc.Sub('a', s.Text))
		}
	}
	m.plain(Rights, "540", "  ")
	for _, s := range m.each(Language) {
		if marcLanguage(s.Text) == "" {
			m.out.Add("546", "  ", marc.Sub('a', s.Text))
		}
	}
}

var deed = regexp.MustCompile(
	`^https?://creativecommons\.org/(?:licenses|publicdomain)/([\w./-]+)$`,
)

// licenceName gives such as "CC BY 4.0", or else the address.
func licenceName(url string) string {
	found := deed.FindStringSubmatch(url)
	if found == nil {
		return url
	}
	name := "CC " + strings.ToUpper(strings.ReplaceAll(strings.Trim(found[1], "/"), "/", " "))
	return strings.Replace(name, "CC ZERO", "CC0", 1)
}

func (m marcExport) labelled(element Element, tag, indicators string, label phrase) {
	for _, s := range m.each(element) {
		m.out.Add(tag, indicators, marc.Sub('a', m.say(label)+s.Text))
	}
}

func (m marcExport) access() {
	indicators, summary := "1 ", limitedAccess
	if m.Open {
		indicators, summary = "0 ", openAccess
	}
	m.plain(AccessRights, "506", indicators)
	// A collection has no one answer: its sites each have their own.
	if m.first(AccessRights).Text == "" && !m.Collection {
		m.out.Add("506", indicators, marc.Sub('a', m.say(summary)))
	}
}

// names go in 720, the one field that does not ask whether a name is a person's or a body's.
func (m marcExport) names() {
	for _, s := range m.each(Creator) {
		m.name(s, term{"cre", creatorRole})
	}
	for _, s := range m.each(Contributor) {
		m.name(s, term{"ctb", helperRole})
	}
}

func (m marcExport) name(s Statement, role term) {
	m.out.Add("720", "  ",
		marc.Sub('a', s.Text), marc.Sub('e', m.say(role.name)), marc.Sub('4', role.code))
}

func (m marcExport) relations() {
	m.related(IsPartOf, "773", "0 ")
	m.related(Replaces, "780", "00")
	m.related(Source, "786", "0 ")
	m.related(Relation, "787", "0 ")
}

func (m marcExport) related(element Element, tag, indicators string) {
	for _, s := range m.each(element) {
		code := byte('t')
		if isURL(s.Text) {
			code = 'o'
		}
		m.out.Add(tag, indicators, marc.Sub(code, s.Text))
	}
}

func (m marcExport) locations() {
	m.location("40", m.LiveURL, liveSite)
	m.location("41", m.ArchiveURL, archivedSite)
	if m.Collection {
		m.location("40", m.PortalURL, portalPage)
	} else {
		m.location("42", m.PortalURL, portalPage)
	}
}

func (m marcExport) location(indicators, url string, note phrase) {
	if !isBlank(url) {
		m.out.Add("856", indicators, marc.Sub('u', url), marc.Sub('z', m.say(note)))
	}
}
