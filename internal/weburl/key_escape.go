package weburl

import (
	"encoding/hex"
	"fmt"
	"strings"
)

const digits = "0123456789"

// unescapeFully decodes until no escape is left: "%2541" is "A". It takes one
// pass, by decoding the end of the output whenever that forms an escape.
func unescapeFully(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := range len(text) {
		out = append(out, text[i])
		for n := len(out); n >= 3 && out[n-3] == '%'; n = len(out) {
			var decoded [1]byte
			if _, err := hex.Decode(decoded[:], out[n-2:]); err != nil {
				break
			}
			out = append(out[:n-3], decoded[0])
		}
	}
	return string(out)
}

// escapeOnce escapes all but printable ASCII, and the space, "#" and "%".
func escapeOnce(text string) string {
	return escapeBytes(text, func(c byte) bool { return isUnprintable(c) || c == '#' || c == '%' })
}

func isUnprintable(c byte) bool { return c <= ' ' || c > '~' }

func escapeBytes(text string, needed func(byte) bool) string {
	out := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if needed(c) {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}
