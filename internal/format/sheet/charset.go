package sheet

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// charset is what is known so far of a file's encoding.
type charset int

const (
	asciiSoFar charset = iota
	plainUTF8
	fromUTF16
	// centralEuropean is either of the next two, which agree on most letters.
	centralEuropean
	windows1250
	latin2
)

// utf8Signs are common characters whose UTF-8 bytes spell nothing in Windows-1250.
const utf8Signs = "áäéíóöúüýěďňřšťůžłŘŠŽÁÉÍÚ–„“”’"

func refuseOtherFormats(start []byte) error {
	if hasPrefix(start, "\xff\xfe\x00\x00", "\x00\x00\xfe\xff") { // UTF-32
		return &Error{Cause: CauseEncoding}
	}
	text := bytes.ToLower(bytes.TrimLeft(start[:min(len(start), 64)], "\ufeff \t\r\n"))
	if hasPrefix(text, "%pdf-", `{\rtf`, "<?xml", "<!doctype", "<html", "<table") {
		return &Error{Cause: CauseNotText}
	}
	return nil
}

func hasPrefix(b []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if bytes.HasPrefix(b, []byte(prefix)) {
			return true
		}
	}
	return false
}

// isBinary tells the control characters that no editor or spreadsheet writes.
func isBinary(r rune) bool { return r < '\t' }

// detectCharset judges by the start of the file, and converts UTF-16 on the way.
func detectCharset(r io.Reader, start []byte) (io.Reader, charset) {
	if order, ok := utf16Order(start); ok {
		return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(r), fromUTF16
	}
	wholeLines := start[:bytes.LastIndexAny(start, "\r\n")+1]
	switch {
	case hasPrefix(start, "\ufeff"):
		return r, plainUTF8
	case !utf8.Valid(wholeLines):
		return r, singleByte(string(start))
	default:
		return r, asciiSoFar
	}
}

// utf16Order goes by the byte-order mark, or else by the zero that is the
// other half of each ASCII character.
func utf16Order(start []byte) (unicode.Endianness, bool) {
	start = start[:min(len(start), 1024)]
	var zeros [2]int
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	many := len(start) / 4
	switch {
	case hasPrefix(start, "\xff\xfe"), zeros[1] > many && zeros[0] < many/4+1:
		return unicode.LittleEndian, true
	case hasPrefix(start, "\xfe\xff"), zeros[0] > many && zeros[1] < many/4+1:
		return unicode.BigEndian, true
	default:
		return unicode.BigEndian, false
	}
}

// decode returns a line as UTF-8. The first line beyond ASCII settles the
// encoding, and a later one that goes against it is refused.
func (c *charset) decode(line string) (string, error) {
	if !strings.ContainsFunc(line, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return line, nil
	}
	valid := utf8.ValidString(line)
	if *c == asciiSoFar {
		if *c = centralEuropean; valid {
			*c = plainUTF8
		}
	}
	if *c == centralEuropean {
		*c = singleByte(line)
	}
	switch *c {
	case fromUTF16:
		valid = !strings.ContainsRune(line, utf8.RuneError)
	case centralEuropean, windows1250, latin2:
		// The bytes of č are ÄŤ, which Slovak has, so that letter alone proves less.
		mixed := strings.ContainsAny(line, utf8Signs) || valid && strings.ContainsAny(line, "čČ")
		table := charmap.Windows1250
		if *c == latin2 {
			table, mixed = charmap.ISO8859_2, mixed || hasWindowsBytes(line)
		}
		line, _ = table.NewDecoder().String(line)
		valid = !mixed && !strings.ContainsRune(line, utf8.RuneError)
	}
	switch {
	case valid:
		return line, nil
	case strings.ContainsFunc(line, isBinary):
		return "", &Error{Cause: CauseNotText}
	default:
		return "", &Error{Cause: CauseEncoding}
	}
}
