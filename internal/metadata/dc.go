package metadata

import "github.com/waadmin/waadmin/internal/xmlout"

func (e *export) appendDC(b []byte) []byte {
	b = append(b, `<oai_dc:dc xmlns:oai_dc="`+oaiDCNamespace+`" xmlns:dc="`+dcNamespace+`"`+
		schemaLocation+`"`+oaiDCNamespace+" "+oaiDCSchema+`">`...)
	for _, element := range Elements() {
		b = e.appendComputedDC(b, element)
		for _, s := range e.each(element) {
			b = appendSimple(b, e.simplify(s))
		}
	}
	return xmlout.Close(b, "oai_dc:dc")
}

// appendComputedDC appends the computed values that go just before an element's typed ones.
func (e *export) appendComputedDC(b []byte, before Element) []byte {
	switch before {
	case Subject:
		for _, h := range e.Headings {
			for _, label := range h.labels() {
				b = appendSimple(b, label)
			}
		}
	case Periodicity:
		if first, last := e.captures(); first != "" {
			b = xmlout.Element(b, "dc:date", first+"/"+last)
		}
	case Type:
		if e.Collection && e.first(Type).Text == "" {
			b = xmlout.Element(b, "dc:type", "Collection")
		}
	case ISSN:
		for _, url := range []string{e.LiveURL, e.ArchiveURL, e.PortalURL} {
			b = xmlout.Element(b, "dc:identifier", url)
		}
	}
	return b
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
