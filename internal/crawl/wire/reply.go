package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/waadmin/waadmin/internal/system/spool"
)

// Truncation is why a body is not whole, in the words of WARC-Truncated.
type Truncation string

// The reasons for which a body is cut off.
const (
	TooLong      Truncation = "length"
	TooSlow      Truncation = "time"
	Disconnected Truncation = "disconnect"
	Garbled      Truncation = "unspecified"
)

// Reply is a server's final answer to a request.
type Reply struct {
	IP netip.Addr
	// Request is the bytes that were sent.
	Request []byte
	Status  int
	Header  http.Header
	// HeadSize is the length of the status line and the header in Raw.
	HeadSize int64
	// BodySize is the length of the body, without chunk marks.
	BodySize  int64
	Truncated Truncation
	// Bare marks an HTTP/0.9 reply, whose Status and Content-Type are guessed.
	Bare bool

	spool      *spool.Spool
	start, end int64
	chunked    bool
	reusable   bool
	headOnly   bool
}

// Raw is the bytes that were received. Interim (1xx) replies are left out,
// since replay tools would take them for the final one.
func (r *Reply) Raw() *io.SectionReader {
	return io.NewSectionReader(r.spool.Reader(), r.start, r.end-r.start)
}

// Discard frees the reply's bytes.
func (r *Reply) Discard() { r.spool.Discard() }

// EventStream is the media type of a reply that is meant to stay open.
const EventStream = "text/event-stream"

func (r *Reply) isEventStream() bool {
	return strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), EventStream)
}

// read takes one reply from in, which copies all it reads to r.spool.
func (r *Reply) read(in *bufio.Reader, maxBytes int64) error {
	bare, blanks, err := opening(in)
	if err != nil {
		return err
	} else if bare {
		r.readBare(in, maxBytes)
		return nil
	}
	_, _ = in.Discard(blanks) // They are in the buffer.
	lines := lineReader{from: in, size: int64(blanks)}
	var version string
	for r.Status < http.StatusOK {
		r.start = lines.size
		if version, r.Status, err = lines.status(); err != nil {
			return err
		}
		if r.Header, err = lines.fields(); err != nil {
			return err
		}
	}
	r.HeadSize = lines.size - r.start
	delimited := r.readBody(in, maxBytes)
	closing := httpguts.HeaderValuesContainsToken(r.Header["Connection"], "close")
	r.reusable = delimited && version == "1.1" && !closing && in.Buffered() == 0
	return nil
}

// readBody reports whether the body came to an end that the server marked.
func (r *Reply) readBody(in *bufio.Reader, maxBytes int64) bool {
	body, length := r.frame(in)
	var err error
	r.BodySize, err = io.Copy(io.Discard, io.LimitReader(body, maxBytes))
	r.end = r.spool.Size() - int64(in.Buffered())
	if err == nil && r.BodySize == maxBytes {
		if _, err = io.ReadFull(body, make([]byte, 1)); err == nil {
			r.Truncated = TooLong
			return false
		} else if errors.Is(err, io.EOF) {
			err = nil
		}
	}
	if err == nil && r.BodySize < length {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		r.Truncated, r.end = truncationBy(err), r.spool.Size()
		return false
	}
	if r.chunked {
		// The body is whole even if the trailer is not.
		_, err = (&lineReader{from: in}).fields()
		r.end = r.spool.Size() - int64(in.Buffered())
		return err == nil
	}
	return length >= 0
}

const hexDigits = "0123456789abcdefABCDEF"

// frame finds the body and its stated length, which is -1 if there is none.
func (r *Reply) frame(in *bufio.Reader) (io.Reader, int64) {
	length := contentLength(r.Header)
	switch {
	case r.headOnly || r.Status == http.StatusNoContent || r.Status == http.StatusNotModified:
		return http.NoBody, 0
	case httpguts.HeaderValuesContainsToken(r.Header["Transfer-Encoding"], "chunked"):
		// Some scripts announce chunks and send none.
		if first, err := in.Peek(1); err == nil && !bytes.ContainsAny(first, hexDigits) {
			return in, -1
		}
		r.chunked = true
		return httputil.NewChunkedReader(in), -1
	case length >= 0:
		return io.LimitReader(in, length), length
	}
	return in, -1
}

func truncationBy(err error) Truncation {
	_, broken := errors.AsType[*net.OpError](err)
	switch {
	case IsTimeout(err):
		return TooSlow
	case broken || errors.Is(err, io.ErrUnexpectedEOF):
		return Disconnected
	}
	return Garbled
}
