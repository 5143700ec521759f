package oai

// The protocol's error codes.
const (
	badArgument             = "badArgument"
	badResumptionToken      = "badResumptionToken"
	badVerb                 = "badVerb"
	cannotDisseminateFormat = "cannotDisseminateFormat"
	idDoesNotExist          = "idDoesNotExist"
	noMetadataFormats       = "noMetadataFormats"
	noRecordsMatch          = "noRecordsMatch"
	noSetHierarchy          = "noSetHierarchy"
)

// refusal is an error that the harvester is told of, in one element for each reason.
type refusal struct {
	code    string
	reasons []string
}

func (e *refusal) Error() string { return e.code }

func refuse(code string, reasons ...string) error { return &refusal{code, reasons} }

func (r Repository) explain(req request, e *refusal) []byte {
	var doc document
	doc.begin(r, req)
	for _, reason := range e.reasons {
		doc.element("error", reason, "code", e.code)
	}
	doc.end()
	return doc
}
