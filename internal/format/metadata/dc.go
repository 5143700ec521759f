package metadata

import "github.com/waadmin/waadmin/internal/format/xmlout"

func (e *export) appendDC(b []byte) []byte {
	b = append(b, `<oai_dc:dc xmlns:oai_dc="`+oaiDCNamespace+`" xmlns:dc="`+dcNamespace+`"`+
		schemaLocation+`"`+oaiDCNamespace+" "+oaiDCSchema+`">`...)
	e.eachSimple(func(s Statement) { b = appendSimple(b, s) })
	return xmlout.Close(b, "oai_dc:dc")
}

// Simple lists the values of the record's simple Dublin Core, each under its own element.
func (r Record) Simple(by Agency) (list Statements) {
	e := newExport(r, by)
	e.eachSimple(func(s Statement) { list = append(list, s) })
	return list
}

func (e *export) eachSimple(visit func(Statement)) {
	for _, element := range Elements() {
		e.eachComputed(element, visit)
		for _, s := range e.each(element) {
			visit(e.simplify(s))
		}
	}
}

// eachComputed visits the computed values that go just before an element's typed ones.
func (e *export) eachComputed(before Element, visit func(Statement)) {
	switch before {
	case Subject:
		for _, h := range e.Headings {
			for _, label := range h.labels() {
				visit(label)
			}
		}
	case Periodicity:
		if first, last := e.captures(); first != "" {
			visit(Statement{Element: Date, Text: first + "/" + last})
		}
	case Type:
		if e.Collection && e.first(Type).Text == "" {
			visit(Statement{Element: Type, Text: "Collection"})
		}
	case ISSN:
		for _, url := range []string{e.LiveURL, e.ArchiveURL, e.PortalURL} {
			visit(Statement{Element: Identifier, Text: url})
		}
	}
}

// simplify words a statement so that it is understood without the name of its term.
func (e *export) simplify(s Statement) Statement {
	switch {
	case s.Element == ISSN:
		s.Text = "urn:ISSN:" + s.Text
	case s.Element == Periodicity:
		s.Text, s.Lang = e.say(frequencyNote)+e.say(frequency(s.Text).name), e.by.Lang
	case s.Element == Identifier && e.isOwnURL(s.Text):
		s.Text = ""
	}
	return s
}

func appendSimple(b []byte, s Statement) []byte {
	name := "dc:" + string(s.Element.Simple())
	return xmlout.Element(b, name, s.Text, "xml:lang", xmlout.Lang(s.Lang))
}
