package metadata

import "github.com/waadmin/waadmin/internal/format/marc"

// Syntax is a format in which records are exported.
type Syntax string

// The syntaxes.
const (
	DC      Syntax = "dc"
	MARCXML Syntax = "marcxml"
	MODS    Syntax = "mods"
	ISO2709 Syntax = "marc"
)

const (
	oaiDCNamespace = "http://www.openarchives.org/OAI/2.0/oai_dc/"
	oaiDCSchema    = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
	dcNamespace    = "http://purl.org/dc/elements/1.1/"
	modsNamespace  = "http://www.loc.gov/mods/v3"
	modsSchema     = "http://www.loc.gov/standards/mods/v3/mods-3-7.xsd"
	schemaLocation = ` xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation=`
)

// Syntaxes lists them all.
func Syntaxes() []Syntax { return []Syntax{DC, MARCXML, MODS, ISO2709} }

// MediaType is the Content-Type of a file in this syntax.
func (s Syntax) MediaType() string {
	switch s {
	case MARCXML:
		return "application/marcxml+xml"
	case MODS:
		return "application/mods+xml"
	case ISO2709:
		return "application/marc"
	}
	return "application/xml"
}

// Extension ends the name of a file in this syntax. It starts with a dot.
func (s Syntax) Extension() string {
	if s == ISO2709 {
		return ".mrc"
	}
	return ".xml"
}

// Schema gives the XML namespace of a record and the URL of its schema.
// ISO 2709 has neither.
func (s Syntax) Schema() (namespace, url string) {
	switch s {
	case DC:
		return oaiDCNamespace, oaiDCSchema
	case MARCXML:
		return marc.Namespace, marc.Schema
	case MODS:
		return modsNamespace, modsSchema
	}
	return "", ""
}

// Append appends one self-contained record. In XML that is one element, which
// declares its own namespaces and schema. An unknown syntax appends nothing.
func (s Syntax) Append(b []byte, r Record, by Agency) []byte {
	e := newExport(r, by)
	switch s {
	case DC:
		return e.appendDC(b)
	case MARCXML:
		return e.appendMARC(b, (*marc.Record).AppendXML)
	case MODS:
		return e.appendMODS(b)
	case ISO2709:
		return e.appendMARC(b, (*marc.Record).AppendISO2709)
	}
	return b
}
