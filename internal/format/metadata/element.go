// Package metadata is the description of a website in Dublin Core, and the
// formats in which library systems take it: Dublin Core XML, MARC 21 and MODS.
package metadata

import "slices"

// Element is the name of a Dublin Core element or DCMI term.
type Element string

// The fifteen elements.
const (
	Title       Element = "title"
	Description Element = "description"
	Subject     Element = "subject"
	Coverage    Element = "coverage"
	Creator     Element = "creator"
	Publisher   Element = "publisher"
	Contributor Element = "contributor"
	Date        Element = "date"
	Language    Element = "language"
	Type        Element = "type"
	Format      Element = "format"
	Identifier  Element = "identifier"
	Source      Element = "source"
	Relation    Element = "relation"
	Rights      Element = "rights"
)

// The DCMI terms that a website needs.
const (
	Alternative  Element = "alternative"
	Abstract     Element = "abstract"
	Issued       Element = "issued"
	Spatial      Element = "spatial"
	Temporal     Element = "temporal"
	Periodicity  Element = "accrualPeriodicity"
	AccessRights Element = "accessRights"
	License      Element = "license"
	IsPartOf     Element = "isPartOf"
	Replaces     Element = "replaces"
)

// Two kinds of identifier that have checks or fields of their own.
const (
	ISSN Element = "issn"
	// CatalogueNumber is the number under which the library's catalogue has the record.
	CatalogueNumber Element = "catalogueNumber"
)

// Elements lists them all, in the order in which a record shows them.
func Elements() []Element {
	return []Element{
		Title, Alternative, Description, Abstract, Subject, Coverage, Spatial, Temporal,
		Creator, Publisher, Contributor, Issued, Date, Periodicity, Language, Type, Format,
		ISSN, CatalogueNumber, Identifier, IsPartOf, Replaces, Source, Relation,
		AccessRights, License, Rights,
	}
}

// Simple is the one of the fifteen that stands for e in simple Dublin Core.
func (e Element) Simple() Element {
	switch e {
	case Alternative:
		return Title
	case Abstract, Periodicity:
		return Description
	case Issued:
		return Date
	case Spatial, Temporal:
		return Coverage
	case AccessRights, License:
		return Rights
	case IsPartOf, Replaces:
		return Relation
	case ISSN, CatalogueNumber:
		return Identifier
	}
	return e
}

// Coded reports whether the element's values are codes, which have no language.
func (e Element) Coded() bool {
	return e == Periodicity ||
		slices.Contains([]Element{Date, Language, Type, Format, Identifier}, e.Simple())
}

// Types lists the DCMI Type Vocabulary.
func Types() []string {
	return []string{
		"Text", "InteractiveResource", "Collection", "Dataset", "Event", "Image", "MovingImage",
		"StillImage", "Sound", "Service", "Software", "PhysicalObject",
	}
}

// Frequencies lists the DCMI Collection Description Frequency Vocabulary.
func Frequencies() []string {
	return []string{
		"continuous", "daily", "threeTimesAWeek", "semiweekly", "weekly", "threeTimesAMonth",
		"biweekly", "semimonthly", "monthly", "bimonthly", "quarterly", "threeTimesAYear",
		"semiannual", "annual", "biennial", "triennial", "irregular",
	}
}
