package warc

import (
	"crypto/sha1"
	"encoding/base32"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/klauspost/compress/gzip"
)

const (
	version      = "WARC/1.1"
	fieldsType   = "application/warc-fields"
	requestType  = "application/http; msgtype=request"
	responseType = "application/http; msgtype=response"
)

// Encoder turns exchanges into compressed records. It is apart from
// Writer so that several can work at once for one file. Its zero value is
// ready, and it is worth reusing.
type Encoder struct {
	zip    *gzip.Writer
	header []byte
	// payloadDigest is that of the last record.
	payloadDigest string
	buffer        [32 << 10]byte
}

type newRecord struct {
	kind, id   string
	at         time.Time
	fields     []Field
	block      *io.SectionReader
	hasPayload bool
	// headSize is where the payload starts.
	headSize int64
	// payloadDigest is that of a payload which lies in another record.
	payloadDigest string
}

func (e *Encoder) writeRecord(w io.Writer, r newRecord) error {
	if err := e.makeHeader(r); err != nil {
		return err
	}
	return e.writeMember(w, r.block)
}

func (e *Encoder) writeMember(w io.Writer, block *io.SectionReader) error {
	if e.zip == nil {
		e.zip = gzip.NewWriter(w)
	}
	e.zip.Reset(w)
	if _, err := e.zip.Write(e.header); err != nil {
		return err
	}
	if err := e.copy(e.zip, block, 0); err != nil {
		return err
	}
	if _, err := io.WriteString(e.zip, "\r\n\r\n"); err != nil {
		return err
	}
	return e.zip.Close()
}

func (e *Encoder) makeHeader(r newRecord) error {
	block, err := e.digest(r.block, 0)
	payload := r.payloadDigest
	if err == nil && r.hasPayload {
		payload, err = e.digest(r.block, r.headSize)
	}
	e.payloadDigest = payload
	header := appendFields(append(e.header[:0], version+"\r\n"...), []Field{
		{"WARC-Type", r.kind},
		{"WARC-Record-ID", r.id},
		{"WARC-Date", formatDate(r.at)},
	})
	header = appendFields(appendFields(header, r.fields), []Field{
		{"WARC-Payload-Digest", payload},
		{"WARC-Block-Digest", block},
		{"Content-Length", strconv.FormatInt(r.block.Size(), 10)},
	})
	header = append(header, "\r\n"...)
	e.header = header
	return err
}

func (e *Encoder) digest(block *io.SectionReader, from int64) (string, error) {
	hash := sha1.New()
	err := e.copy(hash, block, from)
	return formatDigest(hash.Sum(nil)), err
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

// appendFields leaves out empty values, and lets no value start a new line.
func appendFields(text []byte, fields []Field) []byte {
	for _, f := range fields {
		if f.Value != "" {
			value := strings.ReplaceAll(strings.ReplaceAll(f.Value, "\r", " "), "\n", " ")
			text = append(append(text, f.Name...), ": "...)
			text = append(append(text, value...), "\r\n"...)
		}
	}
	return text
}

func formatDate(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000000Z") }

func recordID() string { return "<" + uuid.New().URN() + ">" }

// Digest is the digest of some content, in the form that records have.
func Digest(content []byte) string {
	sum := sha1.Sum(content)
	return formatDigest(sum[:])
}

func formatDigest(sum []byte) string { return "sha1:" + base32.StdEncoding.EncodeToString(sum) }
