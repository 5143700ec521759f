package marc

import "github.com/waadmin/waadmin/internal/format/xmlout"

// The namespace and the schema of MARCXML.
const (
	Namespace = "http://www.loc.gov/MARC21/slim"
	Schema    = "http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd"
)

// AppendXML appends a record element that declares its own namespace and schema.
func (r *Record) AppendXML(b []byte) []byte {
	b = append(b, `<record xmlns="`+Namespace+`"`+
		` xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`+
		` xsi:schemaLocation="`+Namespace+" "+Schema+`">`...)
	b = xmlout.Element(b, "leader", r.leader)
	for _, f := range r.fields {
		b = f.appendXML(b)
	}
	return xmlout.Close(b, "record")
}

func (f field) appendXML(b []byte) []byte {
	if f.isControl() {
		return xmlout.Element(b, "controlfield", f.subfields[0].Value, "tag", f.tag)
	}
	// Tags, indicators and codes need no escaping, and are most of a record.
	b = append(append(b, `<datafield tag="`...), f.tag...)
	b = append(append(b, `" ind1="`...), f.indicators[0])
	b = append(append(b, `" ind2="`...), f.indicators[1], '"', '>')
	for _, s := range f.subfields {
		b = append(append(b, `<subfield code="`...), s.Code, '"', '>')
		b = append(xmlout.Escape(b, s.Value), "</subfield>"...)
	}
	return append(b, "</datafield>"...)
}
