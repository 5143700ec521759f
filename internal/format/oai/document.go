package oai

import "github.com/waadmin/waadmin/internal/format/xmlout"

const protocolURL = "http://www.openarchives.org/OAI/2.0/"

// document is a reply in the making. Attributes are names and values in turn.
type document []byte

// schema gives the attributes that put an element in a namespace and say how to validate it.
func schema(namespace, location string) []string {
	return []string{
		"xmlns", namespace,
		"xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance",
		"xsi:schemaLocation", namespace + " " + location,
	}
}

func (d *document) begin(r Repository, req request) {
	*d = append(*d, xmlout.Declaration...)
	d.open("OAI-PMH", schema(protocolURL, protocolURL+"OAI-PMH.xsd")...)
	d.element("responseDate", datestamp(r.Now))
	d.element("request", r.BaseURL, req.echo()...)
}

func (d *document) end() { d.close("OAI-PMH") }

// element writes an empty element too, unlike xmlout's: the last token of a list is one.
func (d *document) element(name, text string, attributes ...string) {
	*d = xmlout.Escape(xmlout.Open(*d, name, attributes...), text)
	d.close(name)
}

func (d *document) open(name string, attributes ...string) {
	*d = append(xmlout.Open(*d, name, attributes...), '\n')
}

func (d *document) close(name string) { *d = append(xmlout.Close(*d, name), '\n') }
