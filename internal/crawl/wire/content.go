package wire

import (
	"bufio"
	"bytes"
	"io"
	"net/http/httputil"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// Body is as it was sent, without chunk marks.
func (r *Reply) Body() io.Reader {
	body := io.NewSectionReader(r.Raw(), r.HeadSize, r.end-r.start-r.HeadSize)
	if r.chunked {
		return httputil.NewChunkedReader(body)
	}
	return body
}

// Payload identifies the body as it was sent.
func (r *Reply) Payload() warc.Payload { return warc.Identify(r.Body(), r.chunked) }

// Content is the body without chunk marks and compression, up to limit bytes.
// Of a damaged body it is as much as can be read.
func (r *Reply) Content(limit int64) []byte {
	body := Decompress(r.Body(), r.Header.Get("Content-Encoding"))
	content := bytes.NewBuffer(make([]byte, 0, min(r.BodySize, limit)+bytes.MinRead))
	_, _ = content.ReadFrom(io.LimitReader(body, limit)) // What came before a fault still counts.
	return content.Bytes()
}

// Decompress checks the first bytes too, since servers mislabel their bodies.
func Decompress(packed io.Reader, coding string) io.Reader {
	if coding = strings.ToLower(coding); coding == "" {
		return packed
	}
	body := bufio.NewReader(packed)
	magic, err := body.Peek(2)
	switch {
	case err != nil:
	case strings.HasSuffix(coding, "gzip") && string(magic) == "\x1f\x8b":
		if plain, err := gzip.NewReader(body); err == nil {
			return plain
		}
	case coding == "deflate" && magic[0]&0x0f == 8:
		if plain, err := zlib.NewReader(body); err == nil {
			return plain
		}
	case coding == "deflate":
		return flate.NewReader(body)
	case coding == "br":
		return brotli.NewReader(body)
	}
	return body
}
