package warc

import (
	"bufio"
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
	Header http.Header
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
	for err == nil && m.Status < http.StatusOK && hasPrefix(lines.content, "HTTP/") {
		var words [2]string
		words, m.Header, err = readHead(lines)
		m.Status, _ = strconv.Atoi(words[1])
	}
	return m, err
}

// readHead gives the first two words of the first line, and the fields.
func readHead(lines *headerReader) (words [2]string, header http.Header, err error) {
	first, err := lines.line()
	copy(words[:], strings.Fields(first))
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
	if !m.isChunked(r.Block) {
		return r.Block, r.Unread()
	}
	body = httputil.NewChunkedReader(r.Block)
	if r.Header.Get("Warc-Truncated") != "" {
		body = truncatedReader{body}
	}
	return body, -1
}

// Some programs store a body without its framing, but keep the header.
func (m Message) isChunked(block *bufio.Reader) bool {
	if !strings.Contains(strings.ToLower(m.Header.Get("Transfer-Encoding")), "chunked") {
		return false
	}
	const longestChunkLine = 256
	start, _ := block.Peek(longestChunkLine)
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
