// Package cdxj indexes the records of archive files, and writes the entries as
// CDXJ lines in the way of cdxj-indexer.
package cdxj

import (
	"fmt"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// Entry says what one record holds and where it lies.
type Entry struct {
	Key       string
	At        time.Time
	URL       string // As the record states it.
	Type      string // Of the record: response, revisit, resource or metadata.
	MediaType string
	Status    string // Empty where there is no HTTP response.
	Location  string
	Digest    string
	File      string
	Offset    int64
	Length    int64 // Zero if the record cannot be opened by its offset.
	// Damage is what is wrong with the record, or nil.
	Damage error
	Detail

	// Method and RequestBody are set for the answer to a POST or a PUT. Both
	// are part of Key then, so that a GET does not find it.
	Method      string
	RequestBody string
	// RequestOffset and RequestLength say where that request's record lies.
	RequestOffset, RequestLength int64
}

// Detail is what only IndexInDetail finds out, since no CDXJ line holds it.
type Detail struct {
	ID string
	// ServedType is the media type that the payload is served under, for a revisit too.
	ServedType string
	// Payload has no SHA-256 for a revisit, and its size only where the record tells it.
	Payload warc.Payload
	// Profiled says that it was captured with a browser profile.
	Profiled bool
	// These are a revisit's.
	RefersTo    string
	RefersAt    time.Time
	NotModified bool
	// Via is set for a crawler's notes on an embed: the document that led to it.
	// EmbedSteps counts the embeds and redirects since the last link.
	Via        string
	EmbedSteps int
}

// AppendLine adds the entry's CDXJ line to b.
func (e Entry) AppendLine(b []byte) []byte {
	b = append(append(b, e.Key...), ' ')
	b = e.At.AppendFormat(b, "20060102150405")
	b = appendString(append(b, ` {"url": `...), e.URL)
	if e.MediaType != "" {
		b = appendField(b, "mime", e.MediaType)
	}
	if e.Status != "" {
		b = appendField(b, "status", e.Status)
	}
	if e.Digest != "" {
		b = appendField(b, "digest", e.Digest)
	}
	if e.Length != 0 {
		b = appendField(b, "length", strconv.FormatInt(e.Length, 10))
	}
	b = appendField(b, "offset", strconv.FormatInt(e.Offset, 10))
	b = appendField(b, "filename", e.File)
	if e.Method != "" {
		b = appendField(b, "requestBody", e.RequestBody)
		b = appendField(b, "method", e.Method)
	}
	return append(b, "}\n"...)
}

func appendField(b []byte, name, value string) []byte {
	b = appendString(append(b, ", "...), name)
	return appendString(append(b, ": "...), value)
}

// appendString writes JSON in ASCII alone, which encoding/json cannot do.
func appendString(b []byte, text string) []byte {
	b = append(b, '"')
	for _, r := range asUTF8(text) {
		switch r {
		case '"', '\\':
			b = append(b, '\\', byte(r))
		case '\b', '\f', '\n', '\r', '\t':
			b = append(b, strconv.QuoteRune(r)[1:3]...)
		default:
			b = appendRune(b, r)
		}
	}
	return append(b, '"')
}

func appendRune(b []byte, r rune) []byte {
	if r >= ' ' && r <= '~' {
		return append(b, byte(r))
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		b = fmt.Appendf(b, `\u%04x`, unit)
	}
	return b
}

// asUTF8 reads text that is not UTF-8 as Latin-1, which loses no byte.
func asUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	runes := make([]rune, len(text))
	for i := range runes {
		runes[i] = rune(text[i])
	}
	return string(runes)
}
