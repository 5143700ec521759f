package archive

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strconv"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// A lost file is not fault.ErrNotFound, which would read as "never captured".
var (
	errFileLost    = errors.New("its file is missing from the store")
	errWrongRecord = errors.New("its file holds another record at that offset")
)

// Document is what a server answered. The body is not chunked, but still has
// its Content-Encoding. Content-Length is the body's true size, or absent.
type Document struct {
	Status int
	Header http.Header
	Body   io.ReadCloser
}

// Open streams a capture from its file. The caller closes the body. If the
// record is damaged, reading the body fails before its last bytes.
func (a *Archive) Open(ctx context.Context, c Capture) (_ *Document, err error) {
	defer fault.Wrap(&err, "open the capture of %s", c.URL)
	name, err := db.New(a.pool).FileName(ctx, c.FileID)
	if err != nil {
		return nil, err
	}
	defer fault.Wrap(&err, "%s at offset %d", name, c.Offset)
	file, err := a.openKnown(ctx, name)
	if err != nil {
		return nil, err
	}
	document, err := readDocument(file, name, c)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return document, nil
}

func readDocument(file *os.File, name string, c Capture) (*Document, error) {
	records := warc.NewReader(io.NewSectionReader(file, c.Offset, c.Length), name, c.Offset)
	record, err := records.Next()
	if err != nil {
		return nil, err
	}
	// Access was decided for c.URL, so no other address may be given out.
	if u, err := weburl.Parse(weburl.EscapeInvalid(record.Target())); err != nil || u != c.URL {
		return nil, errWrongRecord
	}
	message, err := record.ReadMessage()
	if err != nil {
		return nil, err
	}
	payload, size := record.Payload(message)
	header := message.Header
	if header == nil {
		header = http.Header{"Content-Type": record.Header.Values("Content-Type")}
	}
	header.Del("Transfer-Encoding")
	header.Del("Content-Length")
	if size >= 0 {
		header.Set("Content-Length", strconv.FormatInt(size, 10))
	}
	body := &checkedBody{Closer: file, payload: bufio.NewReader(payload), records: records}
	return &Document{Status: c.Status, Header: header, Body: body}, nil
}

// checkedBody holds back a payload's last bytes until the record's end and its
// gzip checksum are found sound, so that damage never looks like a whole reply.
type checkedBody struct {
	io.Closer
	payload *bufio.Reader
	records *warc.Reader
	err     error
}

func (b *checkedBody) Read(p []byte) (n int, _ error) {
	if b.err != nil {
		return 0, b.err
	}
	if n, b.err = b.payload.Read(p); b.err == nil {
		_, b.err = b.payload.Peek(1)
	}
	if b.err == nil {
		return n, nil
	}
	if _, err := b.records.Finish(); err != nil {
		b.err = err
		return 0, err
	}
	return n, b.err
}
