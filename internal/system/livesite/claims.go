package livesite

import (
	"net/http"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

// Source is the part of a page in which it says something of itself.
type Source string

// The sources, from the most deliberate.
const (
	DublinCore Source = "dc"
	LinkedData Source = "json-ld"
	OpenGraph  Source = "open-graph"
	PlainHTML  Source = "html"
)

// Claim is something that a page says of itself, on one line and unchecked.
type Claim struct {
	metadata.Statement
	Source Source
}

const maxClaims = 100

type claims []Claim

func (c *claims) add(source Source, e metadata.Element, text string) {
	parts := []string{text}
	if e == metadata.Subject {
		parts = strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' })
	}
	for _, part := range parts {
		if part = oneLine(part); e == metadata.Language {
			part = firstLanguage(part)
		}
		if part != "" && len(*c) < maxClaims {
			*c = append(*c, Claim{
				metadata.Statement{Element: e, Text: shorten(part, maxDescription)}, source,
			})
		}
	}
}

// Claims lists what a page says of itself, in the order of the sources.
func Claims(markup []byte, header http.Header) []Claim {
	h := readHead(markup)
	var c claims
	for _, meta := range h.metas {
		if e, ok := dublinCoreElement(meta[0]); ok {
			c.add(DublinCore, e, meta[1])
		}
	}
	for _, script := range h.scripts {
		c.addLinkedData(script)
	}
	c.add(OpenGraph, metadata.Title, h.meta["og:site_name"])
	c.add(OpenGraph, metadata.Title, h.meta["og:title"])
	c.add(OpenGraph, metadata.Description, h.meta["og:description"])
	c.add(PlainHTML, metadata.Title, h.title)
	c.add(PlainHTML, metadata.Description, h.meta["description"])
	c.add(PlainHTML, metadata.Creator, h.meta["author"])
	c.add(PlainHTML, metadata.Language, h.page(header).Language)
	c.add(PlainHTML, metadata.Subject, h.meta["keywords"])
	return c
}

// dublinCoreElement reads names such as "dc.title", "dc.date.issued" and "dcterms.abstract".
func dublinCoreElement(name string) (metadata.Element, bool) {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == ':' })
	if len(parts) < 2 || parts[0] != "dc" && parts[0] != "dcterms" {
		return "", false
	}
	for _, part := range slices.Backward(parts[1:]) {
		for _, e := range metadata.Elements() {
			if strings.EqualFold(part, string(e)) {
				return e, true
			}
		}
	}
	return "", false
}
