package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/waadmin/waadmin/internal/archive"
)

// maxDecodedSize limits what a small compressed body can be made to cost.
const maxDecodedSize = 256 << 20

var (
	errDecodedSize   = errors.New("the body is over 256 MiB once decompressed")
	errUnknownCoding = errors.New("unknown content coding")
)

// Decoded is a document's body without its Content-Encoding.
func Decoded(document *archive.Document) (io.Reader, error) {
	return decode(bufio.NewReader(document.Body), document.Header.Get("Content-Encoding"))
}

// decode undoes a Content-Encoding. It returns body itself if there is nothing to undo.
func decode(body *bufio.Reader, coding string) (*bufio.Reader, error) {
	start, err := body.Peek(2)
	if len(start) < 2 { // Too short to be compressed: a redirect often has no body.
		return body, ignoreEOF(err)
	}
	var decoded io.Reader
	switch magic := binary.BigEndian.Uint16(start); strings.ToLower(coding) {
	case "gzip", "x-gzip":
		if magic != 0x1f8b { // Some programs store the decoded body, but keep the header.
			return body, nil
		}
		decoded, err = newGzipReader(body)
	case "deflate":
		if isZlib := magic&0x0f00 == 0x0800 && magic%31 == 0; isZlib {
			decoded, err = zlib.NewReader(body)
		} else {
			decoded = flate.NewReader(body)
		}
	case "br":
		decoded = brotli.NewReader(body)
	case "zstd":
		const largestWindow = 8 << 20 // As in RFC 9659.
		decoded, err = zstd.NewReader(body,
			zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow))
	case "compress", "x-compress":
		return body, errUnknownCoding
	default: // Browsers pass over what names no coding, such as "none" or "utf-8".
		if strings.Contains(coding, ",") {
			return body, errUnknownCoding
		}
		return body, nil
	}
	return bufio.NewReader(&decodedReader{reader: decoded, left: maxDecodedSize}), err
}

// newGzipReader ends with the first member, as browsers do: servers append junk.
func newGzipReader(body io.Reader) (io.Reader, error) {
	reader, err := gzip.NewReader(body)
	if err != nil {
		return nil, err
	}
	reader.Multistream(false)
	return reader, nil
}

// decodedReader fails at its limit, where an io.LimitedReader would seem to end.
type decodedReader struct {
	reader io.Reader
	left   int64
}

func (l *decodedReader) Read(p []byte) (int, error) {
	n, err := l.reader.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, errDecodedSize
	}
	if errors.Is(err, io.ErrUnexpectedEOF) { // The crawler stopped early: show what it got.
		err = io.EOF
	}
	return n, err
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
