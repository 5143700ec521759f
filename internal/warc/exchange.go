package warc

import (
	"bytes"
	"fmt"
	"io"
	"net/netip"
	"time"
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
	// BareType is the media type of a reply that has no header (HTTP/0.9).
	// Replay tools can read such a reply only from a resource record.
	BareType string
	// Truncated is the value of WARC-Truncated, or empty for a whole response.
	Truncated string
	// Metadata, if there is any, goes into a metadata record.
	Metadata []Field
}

// WriteExchange writes a response record and those that go with it. The payload
// digest covers the body as it was sent, chunk marks included, which is how
// warcio and pywb verify it.
func (e *Encoder) WriteExchange(w io.Writer, x Exchange) error {
	response := x.response()
	records := []newRecord{
		response, x.beside(response, "request", "application/http; msgtype=request", x.Request),
	}
	if len(x.Metadata) > 0 {
		block := appendFields(nil, x.Metadata)
		records = append(records, x.beside(response, "metadata", fieldsType, block))
	}
	for _, record := range records {
		if err := e.writeRecord(w, record); err != nil {
			return fmt.Errorf("write the %s record of %s: %w", record.kind, x.URL, err)
		}
	}
	return nil
}

func (x Exchange) response() newRecord {
	kind, contentType := "response", "application/http; msgtype=response"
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

func (x Exchange) fields(contentType string, extra Field) []Field {
	var ip string
	if x.IP.IsValid() {
		ip = x.IP.String()
	}
	return []Field{
		{"WARC-Target-URI", x.URL}, extra, {"WARC-IP-Address", ip}, {"Content-Type", contentType},
	}
}

func section(block []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(block), 0, int64(len(block)))
}
