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

// WriterExchange is an HTTP request and its reply, as they crossed the wire.
type WriterExchange struct {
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

// WriterEncoder turns exchanges into compressed records. It is apart from
// Writer so that several can work at once for one file. Its zero value is
// ready, and it is worth reusing.
type WriterEncoder struct {
	zip    *gzip.Writer
	buffer [32 << 10]byte
}

// WriteExchange writes a response record and its request record. The payload
// digest covers the body as it was sent, chunk marks included, which is how
// warcio and pywb verify it.
func (e *WriterEncoder) WriteExchange(w io.Writer, x WriterExchange) error {
	responseID := writeID()
	response := writerRecord{
		kind: "response", id: responseID, at: x.At, block: x.Response, headSize: x.HeadSize,
		fields: x.fields("response", WriterField{"WARC-Truncated", x.Truncated}),
	}
	request := writerRecord{
		kind: "request", id: writeID(), at: x.At,
		block:  io.NewSectionReader(bytes.NewReader(x.Request), 0, int64(len(x.Request))),
		fields: x.fields("request", WriterField{"WARC-Concurrent-To", responseID}),
	}
	for _, record := range []writerRecord{response, request} {
		if err := e.writeRecord(w, record); err != nil {
			return fmt.Errorf("write the %s record of %s: %w", record.kind, x.URL, err)
		}
	}
	return nil
}

func (x WriterExchange) fields(message string, extra WriterField) []WriterField {
	fields := []WriterField{{"WARC-Target-URI", x.URL}, extra}
	if x.IP.IsValid() {
		fields = append(fields, WriterField{"WARC-IP-Address", x.IP.String()})
	}
	return append(fields, WriterField{"Content-Type", "application/http; msgtype=" + message})
}

type writerRecord struct {
	kind, id string
	at       time.Time
	fields   []WriterField
	block    *io.SectionReader
	// headSize is where the payload starts, or 0 if the block has none.
	headSize int64
}

func (e *WriterEncoder) writeRecord(w io.Writer, r writerRecord) error {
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

func (e *WriterEncoder) header(r writerRecord) (string, error) {
	block, payload := sha1.New(), sha1.New()
	if err := e.copy(block, r.block, 0); err != nil {
		return "", err
	}
	fields := append([]WriterField{
		{"WARC-Type", r.kind},
		{"WARC-Record-ID", r.id},
		{"WARC-Date", r.at.UTC().Format("2006-01-02T15:04:05.000000Z")},
	}, r.fields...)
	if r.headSize > 0 {
		if err := e.copy(payload, r.block, r.headSize); err != nil {
			return "", err
		}
		fields = append(fields, WriterField{"WARC-Payload-Digest", writeDigest(payload)})
	}
	fields = append(fields,
		WriterField{"WARC-Block-Digest", writeDigest(block)},
		WriterField{"Content-Length", strconv.FormatInt(r.block.Size(), 10)})
	return "WARC/1.1\r\n" + writeFields(fields) + "\r\n", nil
}

// copy writes the block from an offset on, and insists on its stated size.
func (e *WriterEncoder) copy(w io.Writer, block *io.SectionReader, from int64) error {
	size := block.Size() - from
	n, err := io.CopyBuffer(w, io.NewSectionReader(block, from, size), e.buffer[:])
	if err == nil && n != size {
		return io.ErrUnexpectedEOF
	}
	return err
}

// writeFields leaves out empty values, and lets no value start a new line.
func writeFields(fields []WriterField) string {
	var text strings.Builder
	for _, f := range fields {
		if f.Value != "" {
			value := strings.ReplaceAll(strings.ReplaceAll(f.Value, "\r", " "), "\n", " ")
			text.WriteString(f.Name + ": " + value + "\r\n")
		}
	}
	return text.String()
}

func writeID() string { return "<" + uuid.New().URN() + ">" }

func writeDigest(h hash.Hash) string {
	return "sha1:" + base32.StdEncoding.EncodeToString(h.Sum(nil))
}
