package metadata

import (
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
)

// Cause is why a file could not be read as Dublin Core XML.
type Cause string

// The causes.
const (
	Malformed     Cause = "malformed"
	Entities      Cause = "entities"
	TooDeep       Cause = "too_deep"
	RecordTooLong Cause = "record_too_long"
	Encoding      Cause = "encoding"
	NoRecords     Cause = "no_records"
)

// XMLError is a fault of the file that ReadDC was given.
type XMLError struct {
	Line  int
	Cause Cause
	// Detail is in English, and may quote a little of the file.
	Detail string
}

func (e *XMLError) Error() string {
	return fmt.Sprintf("read Dublin Core XML: line %d: %s: %s",
		e.Line, strings.ReplaceAll(string(e.Cause), "_", " "), e.Detail)
}

func newXMLError(line int, cause Cause, detail string) *XMLError {
	return &XMLError{line, cause, strings.ToValidUTF8(fmt.Sprintf("%.200s", detail), "\ufffd")}
}

// explain finds the cause of a decoder's error, which only its message tells.
func explain(line int, err error) *XMLError {
	detail := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		detail = syntax.Msg
	}
	entity, isEntity := strings.CutPrefix(detail, "invalid character entity &")
	switch {
	case detail == "invalid UTF-8":
		return newXMLError(line, Encoding, "the text is not UTF-8, and declares no other encoding")
	case isEntity && strings.HasSuffix(entity, ";") && entity[0] != '#':
		return newXMLError(line, Entities, "undefined entity &"+entity)
	}
	return newXMLError(line, Malformed, detail)
}
