package oai

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	word  = `[A-Za-z0-9_.!~*'()-]+`
	label = `[A-Za-z][A-Za-z0-9-]*`

	// A URI reference, less the rare forms on which schema validators differ.
	uriChar   = `(?:[A-Za-z0-9_.!~*'()$&+,;=:@-]|%[0-9A-Fa-f]{2})`
	uriScheme = `[A-Za-z][A-Za-z0-9+.-]*:`
	uriHost   = `//[A-Za-z0-9.-]+(?::[0-9]{1,5})?`
	uriStart  = `(?:` + uriScheme + `(?:` + uriHost + `|/?` + uriChar + `+)|` + word + `)`
	uriRest   = `(?:[/?](?:[/?]|` + uriChar + `)*)?(?:#(?:[/?]|` + uriChar + `)*)?`
)

var (
	prefixSyntax     = regexp.MustCompile(`^` + word + `$`)
	setSyntax        = regexp.MustCompile(`^` + word + `(?::` + word + `)*$`)
	identifierSyntax = regexp.MustCompile(`^` + uriStart + uriRest + `$`)
	namespaceSyntax  = regexp.MustCompile(`^` + label + `(?:\.` + label + `)+$`)
)

// legal reports whether the schema lets a reply echo this value of an argument.
func legal(name, value string) bool {
	switch name {
	case argIdentifier:
		return identifierSyntax.MatchString(value)
	case argPrefix:
		return prefixSyntax.MatchString(value)
	case argSet:
		return setSyntax.MatchString(value)
	case argFrom, argUntil:
		_, ok := parseSpan(value)
		return ok
	}
	return true
}

// ValidNamespace reports whether identifiers may have this namespace: a domain name
// of at least two labels, each of which starts with a letter.
func ValidNamespace(namespace string) bool { return namespaceSyntax.MatchString(namespace) }

// SetPart turns any text into a legal part of a set's Spec, and no two texts into the same.
// ASCII letters, digits, dots and hyphens stay. Any other byte becomes "_" and two hex digits.
func SetPart(text string) string {
	if text == "" {
		return "_"
	}
	var part strings.Builder
	for _, c := range []byte(text) {
		switch {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '.', c == '-':
			part.WriteByte(c)
		default:
			fmt.Fprintf(&part, "_%02X", c)
		}
	}
	return part.String()
}
