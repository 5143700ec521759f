package warc

import (
	"bytes"
	"crypto/sha1"
	"encoding/base32"
	"fmt"
	"hash"
	"io"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/klauspost/compress/gzip"
)

// Exchange is an HTTP request and its reply, as they crossed the wire.
type Exchange struct {
	URL string
	At  time.Time
	IP  netip.Addr
	// Request has no body.
	Request  []byte
	Response *io.SectionReader
	// HeadSize is the length of the response's status line and header.
	HeadSize int64
	// Truncated is the value of WARC-Truncated, or empty for a whole response.
	Truncated string
}

// Encoder turns exchanges into compressed records. It is apart from
// Writer so that several can work at once for one file. Its zero value is
// ready, and it is worth reusing.
type Encoder struct {
	zip    *gzip.Writer
	buffer [32 << 10]byte
}

// WriteExchange writes a response record and its request record. The payload
// digest covers the body as it was sent, chunk marks included, which is how
// warcio and pywb verify it.
func (e *Encoder) WriteExchange(w io.Writer, x Exchange) error {
	responseID := recordID()
	response := newRecord{
		kind: "response", id: responseID, at: x.At, block: x.Response, headSize: x.HeadSize,
		fields: x.fields("response", Field{"WARC-Truncated", x.Truncated}),
	}
	request := newRecord{
		kind: "request", id: recordID(), at: x.At,
		block:  io.NewSectionReader(bytes.NewReader(x.Request), 0, int64(len(x.Request))),
		fields: x.fields("request", Field{"WARC-Concurrent-To", responseID}),
	}
	for _, record := range []newRecord{response, request} {
		if err := e.writeRecord(w, record); err != nil {
			return fmt.Errorf("write the %s record of %s: %w", record.kind, x.URL, err)
		}
	}
	return nil
}

func (x Exchange) fields(message string, extra Field) []Field {
	fields := []Field{{"WARC-Target-URI", x.URL}, extra}
	if x.IP.IsValid() {
		fields = append(fields, Field{"WARC-IP-Address", x.IP.String()})
	}
	return append(fields, Field{"Content-Type", "application/http; msgtype=" + message})
}

type newRecord struct {
	kind, id string
	at       time.Time
	fields   []Field
	block    *io.SectionReader
	// headSize is where the payload starts, or 0 if the block has none.
	headSize int64
}

func (e *Encoder) writeRecord(w io.Writer, r newRecord) error {
	header, err := e.header(r)
	if err != nil {
		return err
	}
	if e.zip == nil {
		e.zip = gzip.NewWriter(w)
	}
	e.zip.Reset(w)
	if _, err := io.WriteString(e.zip, header); err != nil {
		return err
	}
	if err := e.copy(e.zip, r.block, 0); err != nil {
		return err
	}
	if _, err := io.WriteString(e.zip, "\r\n\r\n"); err != nil {
		return err
	}
	return e.zip.Close()
}

func (e *Encoder) header(r newRecord) (string, error) {
	block, payload := sha1.New(), sha1.New()
	if err := e.copy(block, r.block, 0); err != nil {
		return "", err
	}
	fields := append([]Field{
		{"WARC-Type", r.kind},
		{"WARC-Record-ID", r.id},
		{"WARC-Date", r.at.UTC().Format("2006-01-02T15:04:05.000000Z")},
	}, r.fields...)
	if r.headSize > 0 {
		if err := e.copy(payload, r.block, r.headSize); err != nil {
			return "", err
		}
		fields = append(fields, Field{"WARC-Payload-Digest", formatDigest(payload)})
	}
	fields = append(fields,
		Field{"WARC-Block-Digest", formatDigest(block)},
		Field{"Content-Length", strconv.FormatInt(r.block.Size(), 10)})
	return "WARC/1.1\r\n" + formatFields(fields) + "\r\n", nil
}

// copy writes the block from an offset on, and insists on its stated size.
func (e *Encoder) copy(w io.Writer, block *io.SectionReader, from int64) error {
	size := block.Size() - from
	n, err := io.CopyBuffer(w, io.NewSectionReader(block, from, size), e.buffer[:])
	if err == nil && n != size {
		return io.ErrUnexpectedEOF
	}
	return err
}

// formatFields leaves out empty values, and lets no value start a new line.
func formatFields(fields []Field) string {
	var text strings.Builder
	for _, f := range fields {
		if f.Value != "" {
			value := strings.ReplaceAll(strings.ReplaceAll(f.Value, "\r", " "), "\n", " ")
			text.WriteString(f.Name + ": " + value + "\r\n")
		}
	}
	return text.String()
}

func recordID() string { return "<" + uuid.New().URN() + ">" }

func formatDigest(h hash.Hash) string {
	return "sha1:" + base32.StdEncoding.EncodeToString(h.Sum(nil))
}
