package metadata

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"slices"
)

const (
	rdfNamespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	oaiNamespace = "http://www.openarchives.org/OAI/2.0/"
)

// ReadDC streams the records of a Dublin Core XML file. A record is any element
// that directly holds dc or dcterms elements, or DSpace's dcvalue. Values and
// languages are trimmed, and otherwise as the file has them.
//
// An error ends the sequence. It is an *XMLError, unless r itself failed.
func ReadDC(r io.Reader) iter.Seq2[Statements, error] {
	return func(yield func(Statements, error) bool) {
		t, err := newTokens(r)
		if err == nil {
			err = (&dcReader{tokens: t, open: []holder{{}}}).read(yield)
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

type dcReader struct {
	*tokens
	// open has the document, then each element that has started and not ended.
	open []holder
}

// holder is an element that may turn out to be a record.
type holder struct {
	lang, about string
	// aside is true within OAI-PMH's about, which describes a record and not a resource.
	aside      bool
	statements Statements
	// size counts the bytes of its Dublin Core elements.
	size int64
}

func (d *dcReader) read(yield func(Statements, error) bool) error {
	for found := false; ; {
		record, err := d.record()
		switch {
		case errors.Is(err, io.EOF) && found:
			return nil
		case errors.Is(err, io.EOF):
			return newXMLError(d.line(), NoRecords, "no element holds Dublin Core elements")
		case err != nil || !yield(record, nil):
			return err
		}
		found = true
	}
}

// record reads to the end of the next record.
func (d *dcReader) record() (Statements, error) {
	for {
		offset := d.decoder.InputOffset()
		token, err := d.next()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if err := d.start(token, offset); err != nil {
				return nil, err
			}
		case xml.EndElement:
			ended := d.open[len(d.open)-1]
			d.open = d.open[:len(d.open)-1]
			if ended.size > 0 && !ended.aside {
				return ended.record(), nil
			}
		}
	}
}

func (d *dcReader) start(tag xml.StartElement, offset int64) error {
	parent := &d.open[len(d.open)-1]
	if element := elementOf(tag); element != "" && len(d.open) > 1 {
		v := valueReader{d.tokens, parent, element, offset + maxBytes - parent.size}
		text, err := v.content(tag, parent.lang)
		v.add(text, langOf(tag, parent.lang))
		parent.size += d.decoder.InputOffset() - offset
		return err
	}
	d.open = append(d.open, holder{
		lang:  langOf(tag, parent.lang),
		about: attribute(tag, rdfNamespace, "about"),
		aside: parent.aside || tag.Name == xml.Name{Space: oaiNamespace, Local: "about"},
	})
	return nil
}

func (h holder) record() Statements {
	isAbout := func(s Statement) bool { return s.Element == Identifier && s.Text == h.about }
	if h.about == "" || slices.ContainsFunc(h.statements, isAbout) {
		return h.statements
	}
	return slices.Insert(h.statements, 0, Statement{Element: Identifier, Text: h.about})
}
