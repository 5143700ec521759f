package warc

import (
	"bytes"
	"io"
	"net/netip"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
)

// Exchange is an HTTP request and its reply, as they crossed the wire.
type Exchange struct {
	URL string
	At  time.Time
	IP  netip.Addr
	// Request is nil where it is not known.
	Request  []byte
	Response *io.SectionReader
	// HeadSize is the length of the response's status line and header.
	HeadSize int64
	// BareType is the media type of a reply that has no header (HTTP/0.9).
	// Replay tools can read such a reply only from a resource record.
	BareType string
	// Truncated is the value of WARC-Truncated, or empty for a whole response.
	Truncated string
	// Metadata, if there is any, goes into a metadata record.
	Metadata []Field
	// Profiled gives each record the ProfiledField.
	Profiled bool
	// Revisit, if set, leaves the payload out.
	Revisit *Revisit
}

// WriteExchange writes a response record and those that go with it, and says how a
// revisit would refer to it. The payload digest covers the body as it was sent,
// chunk marks included, which is how warcio and pywb verify it.
func (e *Encoder) WriteExchange(w io.Writer, x Exchange) (_ Original, err error) {
	defer fault.Wrap(&err, "write the records of %s", x.URL)
	response := x.response()
	if err := e.writeRecord(w, response); err != nil {
		return Original{}, err
	}
	written := Original{URL: x.URL, At: x.At, ID: response.id, Digest: e.payloadDigest}
	if x.Request != nil {
		err = e.writeRecord(w, x.beside(response, "request", requestType, x.Request))
	}
	if err == nil && len(x.Metadata) > 0 {
		block := appendFields(nil, x.Metadata)
		err = e.writeRecord(w, x.beside(response, "metadata", fieldsType, block))
	}
	return written, err
}

// WriteMetadata writes further notes on the capture of an address at a time.
func (e *Encoder) WriteMetadata(w io.Writer, address string, at time.Time, notes ...Field) error {
	x := Exchange{URL: address, At: at}
	return e.writeRecord(w, x.beside(newRecord{}, "metadata", fieldsType, appendFields(nil, notes)))
}

func (x Exchange) response() newRecord {
	if x.Revisit != nil {
		return x.revisit()
	}
	kind, contentType := "response", responseType
	if x.BareType != "" {
		kind, contentType = "resource", x.BareType
	}
	return newRecord{
		kind: kind, id: recordID(), at: x.At,
		block: x.Response, hasPayload: true, headSize: x.HeadSize,
		fields: x.fields(contentType, Field{"WARC-Truncated", x.Truncated}),
	}
}

func (x Exchange) beside(response newRecord, kind, contentType string, block []byte) newRecord {
	return newRecord{
		kind: kind, id: recordID(), at: x.At, block: section(block),
		fields: x.fields(contentType, Field{"WARC-Concurrent-To", response.id}),
	}
}

func (x Exchange) fields(contentType string, extra ...Field) []Field {
	var ip string
	if x.IP.IsValid() {
		ip = x.IP.String()
	}
	if x.Profiled {
		extra = append(extra, Field{ProfiledField, "true"})
	}
	return slices.Concat([]Field{{"WARC-Target-URI", x.URL}}, extra,
		[]Field{{"WARC-IP-Address", ip}, {"Content-Type", contentType}})
}

func section(block []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(block), 0, int64(len(block)))
}
