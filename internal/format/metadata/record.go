package metadata

import "time"

// Statement is one value of one element.
type Statement struct {
	Element Element `json:"element" form:"element"`
	// Text of a Language is its shortest ISO 639 code, and of an Issued or a Date
	// a W3CDTF date, or two around a slash, of which the second may be missing.
	Text string `json:"text" form:"text"`
	// Lang is the shortest ISO 639 code of the text's language, if that matters.
	Lang string `json:"lang,omitempty" form:"lang"`
}

// Statements are the values of a record, in order.
type Statements []Statement

// Values lists an element's statements.
func (list Statements) Values(e Element) (values Statements) {
	for _, s := range list {
		if s.Element == e {
			values = append(values, s)
		}
	}
	return values
}

// Best is an element's first value in that language, or else its first value.
func (list Statements) Best(e Element, lang string) Statement {
	values := list.Values(e)
	for _, s := range values {
		if s.Lang == lang {
			return s
		}
	}
	return append(values, Statement{})[0]
}

// Conspectus is the scheme that MARC has a field of its own for.
const Conspectus = "conspectus"

// Heading is a subject from a vocabulary. It has at least one of its labels.
type Heading struct {
	// Scheme is the vocabulary's code in lower case, such as "czenas".
	Scheme string
	// Code is unique in its scheme. Parent is the code above it, or empty.
	Code, Parent     string
	LabelCS, LabelEN string
	// UDC and DDC are decimal marks, which only Conspectus subcategories are sure to have.
	UDC, DDC string
	URI      string
}

// Label is the heading's name in that language, or else in the other.
func (h Heading) Label(lang string) Statement {
	if lang == "cs" && h.LabelCS != "" || h.LabelEN == "" {
		return Statement{Subject, h.LabelCS, "cs"}
	}
	return Statement{Subject, h.LabelEN, "en"}
}

// Record is all that an export says of a website or a collection.
type Record struct {
	// ID is such as "resource/12" or "collection/3".
	ID         string
	Collection bool
	// Withdrawn is for a record that was published and is no longer.
	Withdrawn        bool
	Created, Changed time.Time
	// Statements has at least a Title. Its subjects are free keywords. It starts
	// with the computed AccessRights, License and IsPartOf.
	Statements Statements
	Headings   []Heading

	// PortalURL is the record's page. A collection has neither of the other two.
	LiveURL, ArchiveURL, PortalURL string
	// FirstCapture and LastCapture are dates such as "2024-03-01", or empty.
	FirstCapture, LastCapture string
	// Open says that anyone may see a new capture at once.
	Open bool
}

// Agency is the library that makes the records.
type Agency struct {
	// Code is its MARC organization code, such as "ABA001". It may be empty.
	Code string
	// Country is the MARC code of the usual place of publication, such as "xr". It may be empty.
	Country string
	// Lang is the language of cataloguing: "cs" or "en".
	Lang string
}
