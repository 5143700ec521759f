package metadata

import (
	"cmp"
	"encoding/xml"
	"strings"
)

// valueReader reads one Dublin Core element into a record.
type valueReader struct {
	*tokens
	into    *holder
	element Element
	// limit is the offset at which the record becomes too long.
	limit int64
}

func (v valueReader) add(text, lang string) {
	if text = strings.TrimSpace(text); text != "" {
		v.into.statements = append(v.into.statements, Statement{v.element, text, lang})
	}
}

// content reads to the end of an element, and gives the text in it, or else the
// resource it points to. An item of an RDF list is added as a value of its own.
func (v valueReader) content(tag xml.StartElement, lang string) (string, error) {
	lang = langOf(tag, lang)
	var text strings.Builder
	for {
		token, err := v.next()
		if err != nil {
			return "", err
		}
		if v.decoder.InputOffset() > v.limit {
			return "", newXMLError(v.line(), RecordTooLong, "a record is longer than 1 MB")
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			inner, err := v.content(token, lang)
			if err != nil {
				return "", err
			}
			if token.Name == (xml.Name{Space: rdfNamespace, Local: "li"}) {
				v.add(inner, langOf(token, lang))
			} else if !describesValue(token) {
				text.WriteString(inner)
			}
		case xml.EndElement:
			if strings.TrimSpace(text.String()) != "" {
				return text.String(), nil
			}
			return cmp.Or(attribute(tag, rdfNamespace, "resource"),
				attribute(tag, rdfNamespace, "about"), text.String()), nil
		}
	}
}

// describesValue reports whether a tag gives a value's class or vocabulary, not its text.
func describesValue(tag xml.StartElement) bool {
	return tag.Name == xml.Name{Space: rdfNamespace, Local: "type"} ||
		tag.Name == xml.Name{Space: "http://purl.org/dc/dcam/", Local: "memberOf"}
}
