package replay

import "strings"

// tag is a start or end tag. Unlike the tokenizer's, its attributes know their
// place, so that one can change while every other byte stays.
type tag struct {
	raw        string
	name       string
	attributes []attribute
}

// attribute lies at raw[start:end], and its value with any quotes at
// raw[valueStart:end].
type attribute struct {
	name                   string
	rawValue               string
	start, valueStart, end int
}

// maxAttributes bounds the time and the memory that one tag takes. Further ones stay as they are.
const maxAttributes = 512

func parseTag(raw string) tag {
	s := scanner{text: raw, at: 1}
	s.skip("/")
	t := tag{raw: raw, name: strings.ToLower(s.until(spaces + "/>"))}
	for s.skip(spaces + "/"); s.at < len(raw)-1; s.skip(spaces + "/") {
		if t.attributes = append(t.attributes, s.attribute()); len(t.attributes) == maxAttributes {
			break
		}
	}
	return t
}

// get is for an attribute that holds keywords. It gives the start of the first of that name,
// decoded and in lower case.
func (t tag) get(name string) string {
	const longest = 1 << 10
	for _, a := range t.attributes {
		if a.name == name {
			start := a.rawValue[:min(len(a.rawValue), longest)]
			return strings.ToLower(strings.TrimSpace(decodeAttribute(start)))
		}
	}
	return ""
}

const spaces = " \t\n\f\r"

type scanner struct {
	text string
	at   int
}

func (s *scanner) attribute() attribute {
	a := attribute{start: s.at}
	s.at++ // A name may start with "=".
	s.until(spaces + "/>=")
	a.name, a.valueStart, a.end = strings.ToLower(s.text[a.start:s.at]), s.at, s.at
	if s.skip(spaces); !s.take("=") {
		return a
	}
	s.skip(spaces)
	a.valueStart = s.at
	if s.take(`"'`) {
		quote := s.text[a.valueStart:s.at]
		a.rawValue = s.until(quote)
		s.take(quote)
	} else {
		a.rawValue = s.until(spaces + ">")
	}
	a.end = s.at
	return a
}

// take passes over the next byte if it is in set.
func (s *scanner) take(set string) bool {
	if s.at == len(s.text) || strings.IndexByte(set, s.text[s.at]) < 0 {
		return false
	}
	s.at++
	return true
}

func (s *scanner) skip(set string) {
	s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], set))
}

func (s *scanner) until(set string) string {
	rest := s.text[s.at:]
	if i := strings.IndexAny(rest, set); i >= 0 {
		rest = rest[:i]
	}
	s.at += len(rest)
	return rest
}
