package warc

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"regexp"
	"strconv"
	"strings"
)

// Message is the head of the HTTP request or response in a record's block.
type Message struct {
	Method string // Of a request.
	Status int    // Of a response. Zero if it is not a number.
	Header Fields // Nil if the block has no head.
}

// ReadMessage reads the HTTP head at the start of the block, and leaves the
// block at the payload. The message is empty for a record that holds none.
func (r *Record) ReadMessage() (Message, error) {
	scheme, _, _ := strings.Cut(r.Target(), ":")
	if !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return Message{}, nil
	}
	lines := headerReader{content: r.Block}
	switch r.Type() {
	case "request":
		words, header, err := readHead(&lines)
		return Message{Method: words[0], Header: header}, err
	case "response", "revisit":
		return readResponseHead(&lines)
	}
	return Message{}, nil
}

// readResponseHead passes over interim responses, such as 103 Early Hints.
func readResponseHead(lines *headerReader) (m Message, err error) {
	// Some servers sent a blank line first, or nothing else.
	start, _ := lines.content.Peek(len("\r\n\r\nHTTP/"))
	if rest := bytes.TrimLeft(start, "\r\n"); len(rest) == 0 ||
		bytes.HasPrefix(rest, []byte("HTTP/")) {
		_, _ = lines.content.Discard(len(start) - len(rest))
	}
	for err == nil && m.Status < http.StatusOK && hasPrefix(lines.content, "HTTP/") {
		var words [2]string
		words, m.Header, err = readHead(lines)
		m.Status, _ = strconv.Atoi(words[1])
	}
	return m, err
}

// readHead gives the first two words of the first line, and the fields.
func readHead(lines *headerReader) (words [2]string, header Fields, err error) {
	first, err := lines.line()
	first, rest, _ := strings.Cut(strings.TrimSpace(first), " ")
	second, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	words, header = [2]string{first, second}, Fields{}
	if err == nil {
		header, err = lines.fields()
	}
	if errors.Is(err, io.EOF) { // A head may end with its block.
		err = nil
	}
	return words, header, err
}

var chunkStart = regexp.MustCompile(`^[0-9a-fA-F]{1,16} *(;[^\r\n]*)?\r\n`)

// Payload gives the body that follows a message's head, without chunk framing.
// Its size is -1 where that is not known before reading.
func (r *Record) Payload(m Message) (body io.Reader, size int64) {
	if !r.IsChunked(m) {
		return r.Block, r.Unread()
	}
	body = httputil.NewChunkedReader(r.Block)
	if r.Header.Get("WARC-Truncated") != "" {
		body = truncatedReader{body}
	}
	return body, -1
}

// IsChunked reports whether the payload that follows is framed. Some programs store
// a body without its framing, but keep the header.
func (r *Record) IsChunked(m Message) bool {
	if !strings.Contains(strings.ToLower(m.Header.Get("Transfer-Encoding")), "chunked") {
		return false
	}
	const longestChunkLine = 256
	start, _ := r.Block.Peek(longestChunkLine)
	return chunkStart.Match(start)
}

// truncatedReader ends quietly where the crawler chose to stop.
type truncatedReader struct{ io.Reader }

func (t truncatedReader) Read(p []byte) (int, error) {
	n, err := t.Reader.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// ServedType is the Content-Type of the payload: the message's, or else the record's own.
func (r *Record) ServedType(m Message) string {
	if m.Header != nil {
		return m.Header.Get("Content-Type")
	}
	own := r.Header.Get("Content-Type")
	if own == "" || strings.HasPrefix(own, "application/http") {
		return r.Header.Get("WARC-Identified-Payload-Type")
	}
	return own
}
