// Package marc builds MARC 21 records and encodes them as MARCXML and ISO 2709.
// It knows the structure of a record, not what its fields should say.
package marc

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Record is a bibliographic record, with its fields in the order they were added.
// Values may be any text. The leader, tags, indicators and codes must be sound.
type Record struct {
	leader string
	fields []field
	// subfields backs those of all fields, so that a reused record allocates nothing.
	subfields []Subfield
}

// Subfield is one value of a data field.
type Subfield struct {
	Code  byte
	Value string
}

// Sub makes a subfield.
func Sub(code byte, value string) Subfield { return Subfield{code, value} }

// A control field has no indicators, and one subfield without a code.
type field struct {
	tag, indicators string
	subfields       []Subfield
}

func (f field) isControl() bool { return f.indicators == "" }

// Reset starts the record afresh with a leader of 24 characters. The encoders
// fill in its record length and base address.
func (r *Record) Reset(leader string) {
	clear(r.fields)
	clear(r.subfields)
	r.leader, r.fields, r.subfields = leader, r.fields[:0], r.subfields[:0]
}

// Control adds a control field, unless its value is blank.
func (r *Record) Control(tag, value string) {
	r.Add(tag, "", Subfield{Value: value})
}

// Add adds a data field with two indicators. It leaves out blank subfields, and
// the field if all are blank.
func (r *Record) Add(tag, indicators string, subfields ...Subfield) {
	start := len(r.subfields)
	for _, s := range subfields {
		if s.Value = clean(s.Value); strings.TrimSpace(s.Value) != "" {
			r.subfields = append(r.subfields, s)
		}
	}
	if len(r.subfields) > start {
		r.fields = append(r.fields, field{tag, indicators, r.subfields[start:]})
	}
}

// clean turns control characters, which include MARC's delimiters, into spaces,
// and what is no character into U+FFFD.
func clean(value string) string {
	for _, r := range value {
		if r < ' ' || r > '~' && (r == utf8.RuneError || cleanRune(r) != r) {
			return strings.Map(cleanRune, value)
		}
	}
	return value
}

func cleanRune(r rune) rune {
	switch {
	case unicode.IsControl(r):
		return ' '
	case r == 0xfffe || r == 0xffff:
		return utf8.RuneError
	}
	return r
}
