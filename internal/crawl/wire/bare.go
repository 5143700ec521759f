package wire

import (
	"bufio"
	"bytes"
	"errors"
	"net/http"
	"regexp"
	"strings"
)

// otherProtocol matches the greetings of servers that are not for the web.
var otherProtocol = regexp.MustCompile(`^(SSH-|220[ -]|\* OK|\+OK|ICY |RTSP|\x15\x03)`)

// opening looks at an answer's first bytes. It reports whether they start a
// body without a header (HTTP/0.9), or else how many stray blanks precede the header.
func opening(in *bufio.Reader) (bare bool, blanks int, err error) {
	const mark = "HTTP"
	for size := len(mark); ; size = blanks + len(mark) {
		start, err := in.Peek(size)
		text := bytes.TrimLeft(start, " \t\r\n")
		blanks = len(start) - len(text)
		switch {
		case bytes.EqualFold(text, []byte(mark)):
			return false, blanks, nil
		case otherProtocol.Match(text):
			return false, 0, ErrNotHTTP
		case len(text) == len(mark):
			return true, 0, nil
		case errors.Is(err, bufio.ErrBufferFull):
			return false, 0, ErrLongHead
		case err != nil:
			return false, 0, err
		}
	}
}

// readBare takes all up to the connection's end for the body of a 200 reply.
func (r *Reply) readBare(in *bufio.Reader, maxBytes int64) {
	r.Status, r.Header, r.Bare = http.StatusOK, http.Header{}, true
	r.readBody(in, maxBytes)
	r.Header.Set("Content-Type", sniff(r.Content(512)))
}

// sniff leaves out the charset, which DetectContentType only assumes.
func sniff(start []byte) string {
	media, _, _ := strings.Cut(http.DetectContentType(start), ";")
	return media
}
