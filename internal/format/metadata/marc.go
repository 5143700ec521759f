package metadata

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/format/marc"
)

// marcRecords spares an export the garbage of two lists for every record.
var marcRecords = sync.Pool{New: func() any { return new(marc.Record) }}

// marcExport adds a record's fields in the order of their tags.
type marcExport struct {
	*export
	out *marc.Record
}

func (e *export) appendMARC(b []byte, encode func(*marc.Record, []byte) []byte) []byte {
	m := marcExport{e, marcRecords.Get().(*marc.Record)}
	defer marcRecords.Put(m.out)
	m.fixedFields()
	m.numbers()
	m.conspectus()
	m.titles()
	m.publication()
	m.carrier()
	m.notes()
	m.subjects()
	m.genres()
	m.names()
	m.relations()
	m.locations()
	return encode(m.out, b)
}

// plain adds a field for each value of an element, which goes in $a.
func (m marcExport) plain(element Element, tag, indicators string) {
	for _, s := range m.each(element) {
		m.out.Add(tag, indicators, marc.Sub('a', s.Text))
	}
}

func (m marcExport) numbers() {
	m.plain(ISSN, "022", "  ")
	for _, s := range m.each(Identifier) {
		switch {
		case m.isOwnURL(s.Text):
		case isURL(s.Text):
			m.out.Add("024", "7 ", marc.Sub('a', s.Text), marc.Sub('2', "uri"))
		default:
			m.out.Add("024", "8 ", marc.Sub('a', s.Text))
		}
	}
	for _, s := range m.each(CatalogueNumber) {
		if m.by.Code != "" && !strings.HasPrefix(s.Text, "(") {
			s.Text = "(" + m.by.Code + ")" + s.Text
		}
		m.out.Add("035", "  ", marc.Sub('a', s.Text))
	}
	m.out.Add("040", "  ", marc.Sub('a', m.by.Code), marc.Sub('b', marcLanguage(m.by.Lang)),
		marc.Sub('e', "rda"), marc.Sub('c', m.by.Code))

	languages := make([]marc.Subfield, 0, 8)
	for _, s := range m.each(Language) {
		if code := marc.Sub('a', marcLanguage(s.Text)); !slices.Contains(languages, code) {
			languages = append(languages, code)
		}
	}
	m.out.Add("041", "  ", languages...)
}

func (m marcExport) titles() {
	for n, s := range m.each(Title) {
		switch {
		case n == 0:
			skipped := utf8.RuneCountInString(article(s.Text, m.titleLang()))
			m.out.Add("245", "0"+strconv.Itoa(skipped), marc.Sub('a', s.Text))
		case m.isTranslation(s):
			m.out.Add("246", "31", marc.Sub('a', s.Text))
		default:
			m.out.Add("246", "3 ", marc.Sub('a', s.Text))
		}
	}
	m.plain(Alternative, "246", "3 ")
}

func (m marcExport) publication() {
	m.out.Add("264", " 1", marc.Sub('a', m.say(noPlace)),
		marc.Sub('b', cmp.Or(m.first(Publisher).Text, m.say(noPublisher))),
		marc.Sub('c', m.yearsInWords()))
	for n, s := range m.each(Publisher) {
		if n > 0 {
			m.out.Add("264", " 1", marc.Sub('b', s.Text))
		}
	}
}

func (m marcExport) carrier() {
	m.out.Add("300", "  ", marc.Sub('a', m.say(oneResource)))
	for _, s := range m.each(Periodicity) {
		m.out.Add("310", "  ", marc.Sub('a', m.say(frequency(s.Text).name)))
	}
	m.rda("336", term{"txt", phrase{"text", "text"}}, "rdacontent")
	var added []string
	for _, s := range m.each(Type) {
		if content, ok := contentTypes[s.Text]; ok && !slices.Contains(added, content.code) {
			m.rda("336", content, "rdacontent")
			added = append(added, content.code)
		}
	}
	m.rda("337", term{"c", computer}, "rdamedia")
	m.rda("338", term{"cr", onlineResource}, "rdacarrier")
	for _, s := range m.each(Format) {
		m.out.Add("347", "  ", marc.Sub('b', s.Text))
	}
}

func (m marcExport) rda(tag string, t term, source string) {
	m.out.Add(tag, "  ", marc.Sub('a', m.say(t.name)), marc.Sub('b', t.code), marc.Sub('2', source))
}
