package links

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

var (
	headerCharset = regexp.MustCompile(`(?i)charset\s*=\s*["']?([\w:.-]+)`)
	cssCharset    = regexp.MustCompile(`^@charset "([\w:.-]+)"`)
	markupCharset = regexp.MustCompile(
		`<(?i:meta\s[^>]*charset|\?xml\s[^>]*encoding)\s*=\s*["']?([\w:.-]+)`)
)

// declarationWindow is how far into a document its charset may be declared.
const declarationWindow = 16 << 10

// Markup is the body of an HTML or SVG document in UTF-8.
func Markup(doc Document) []byte {
	text, _ := decode(doc, markupCharset)
	return text
}

func plainText(doc Document) string {
	text, _ := decode(doc, nil)
	return view(text)
}

// view spares the copy of a whole body. What outlives Find must be cloned from it.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// decode returns the body in UTF-8, and the charset in which a browser would
// send the queries of its links, or nil if that is UTF-8.
func decode(doc Document, declaration *regexp.Regexp) ([]byte, encoding.Encoding) {
	enc, name := charsetOf(doc, declaration)
	if name == "utf-8" {
		return bytes.TrimPrefix(doc.Body, []byte("\ufeff")), nil
	}
	text, err := enc.NewDecoder().Bytes(doc.Body)
	if err != nil {
		return doc.Body, nil
	}
	if strings.HasPrefix(name, "utf-16") {
		return bytes.TrimPrefix(text, []byte("\ufeff")), nil
	}
	return text, enc
}

func charsetOf(doc Document, declaration *regexp.Regexp) (encoding.Encoding, string) {
	mark := doc.Body[:min(len(doc.Body), 3)]
	if enc, name, certain := charset.DetermineEncoding(mark, ""); certain {
		return enc, name
	}
	if name := unmarkedUTF16(doc.Body); name != "" {
		return charset.Lookup(name)
	}
	if enc, name := declared(headerCharset, []byte(doc.ContentType)); enc != nil {
		return enc, name
	}
	// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
	enc, name := declared(declaration, doc.Body[:min(len(doc.Body), declarationWindow)])
	switch {
	case enc != nil && !strings.HasPrefix(name, "utf-16"):
		return enc, name
	case utf8.Valid(doc.Body):
		return charset.Lookup("utf-8")
	}
	return charset.Lookup(likelyCharset(doc.Body))
}

// likelyCharset tells undeclared Czech or Slovak from Western text, as browsers try to.
// Those have both ř, ě, č, ů, ý, ť, š or ž, and í or á; and nothing in the places of à, å, ð and ç.
func likelyCharset(body []byte) string {
	var seen [256]int
	for _, c := range body[:min(len(body), 1<<20)] {
		seen[c]++
	}
	count := func(letters string) (n int) {
		for _, c := range []byte(letters) {
			n += seen[c]
		}
		return n
	}
	own, common := count("\xf8\xec\xe8\xf9\xfd\x9d\x9a\x9e\xb9\xbe"), count("\xed\xe1")
	switch {
	case common == 0 || own*3 < common || own > common*6 || count("\xe0\xe5\xf0\xe7")*10 > own:
		return "windows-1252"
	case count("\xb9\xbe") > count("\x9a\x9e"):
		return "iso-8859-2"
	}
	return "windows-1250"
}

// unmarkedUTF16 knows UTF-16 without a byte order mark by two ASCII characters at its start.
func unmarkedUTF16(b []byte) string {
	switch {
	case len(b) < 4:
	case b[0] != 0 && b[1] == 0 && b[2] != 0 && b[3] == 0:
		return "utf-16le"
	case b[0] == 0 && b[1] != 0 && b[2] == 0 && b[3] != 0:
		return "utf-16be"
	}
	return ""
}

func declared(declaration *regexp.Regexp, text []byte) (encoding.Encoding, string) {
	if declaration == nil {
		return nil, ""
	}
	match := declaration.FindSubmatch(text)
	if match == nil {
		return nil, ""
	}
	return charset.Lookup(string(match[1]))
}

// encodeQuery writes a link's query in the page's charset. Paths are always UTF-8.
func encodeQuery(link string, enc encoding.Encoding) string {
	path, query, ok := strings.Cut(link, "?")
	if !ok || enc == nil {
		return link
	}
	var out strings.Builder
	for _, r := range query {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
			continue
		}
		// A character that the charset lacks comes back as "&#N;".
		encoded, err := enc.NewEncoder().String(string(r))
		if err != nil {
			return link
		}
		out.WriteString(escape(encoded, "&#;"))
	}
	return path + "?" + out.String()
}

// escape percent-encodes the bytes beyond ASCII, and those in also.
func escape(text, also string) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		if c >= utf8.RuneSelf || strings.IndexByte(also, c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
