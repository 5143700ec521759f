package metadata

import (
	"encoding/xml"
	"slices"
	"strings"
)

// dcNamespaces includes the usual prefixes, which stand for themselves when undeclared.
var dcNamespaces = []string{
	dcNamespace, "http://purl.org/dc/terms/", "http://purl.org/dc/elements/1.0/", "dc", "dcterms",
}

// terms gives our element for a name in lower case.
var terms = func() map[string]Element {
	terms := map[string]Element{}
	for element, refinements := range map[Element]string{
		Description: "tableOfContents provenance",
		Date:        "available created dateAccepted dateCopyrighted dateSubmitted modified valid",
		Format:      "extent medium",
		Identifier:  "bibliographicCitation",
		Rights:      "rightsHolder",
		Relation: "conformsTo hasFormat hasPart hasVersion isFormatOf isReferencedBy " +
			"isReplacedBy isRequiredBy isVersionOf references requires",
	} {
		for name := range strings.FieldsSeq(strings.ToLower(refinements)) {
			terms[name] = element
		}
	}
	for _, element := range Elements() {
		terms[strings.ToLower(string(element))] = element
	}
	return terms
}()

// elementOf is the element whose value a tag starts, or empty.
func elementOf(tag xml.StartElement) Element {
	switch {
	case slices.Contains(dcNamespaces, tag.Name.Space):
		return terms[strings.ToLower(tag.Name.Local)]
	case tag.Name.Local == "dcvalue":
		return dspaceElement(attribute(tag, "", "element"), attribute(tag, "", "qualifier"))
	}
	return ""
}

func dspaceElement(name, qualifier string) Element {
	element, refined := terms[strings.ToLower(name)], terms[strings.ToLower(qualifier)]
	switch {
	case element == Contributor && qualifier == "author":
		return Creator
	case refined.Simple() == element:
		return refined
	}
	return element
}

func attribute(tag xml.StartElement, space, name string) string {
	for _, a := range tag.Attr {
		if a.Name == (xml.Name{Space: space, Local: name}) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// langOf is the language inside a tag. An empty xml:lang ends the inherited one.
func langOf(tag xml.StartElement, inherited string) string {
	for _, a := range tag.Attr {
		if a.Name == (xml.Name{Space: "http://www.w3.org/XML/1998/namespace", Local: "lang"}) ||
			a.Name.Local == "language" && tag.Name.Local == "dcvalue" {
			return strings.TrimSpace(a.Value)
		}
	}
	return inherited
}
