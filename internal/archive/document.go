package archive

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"net/http"
	"strconv"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// Document is what a server answered. The body is not chunked, but still has
// its Content-Encoding. Content-Length is the body's true size, or absent.
type Document struct {
	Status int
	Header http.Header
	Body   io.ReadCloser
}

// Open streams a capture from its file, and a revisit's payload from its original's.
// The caller closes the body. If the record has become damaged, reading the body fails
// before its last bytes. One that was flawed from the start gives what it has.
func (a *Archive) Open(ctx context.Context, c Capture) (_ *Document, err error) {
	defer fault.Wrap(&err, "open the capture of %s", c.URL)
	original, err := a.Original(ctx, c)
	if err != nil {
		return nil, err
	}
	d := &Document{Status: original.Status}
	if c.IsRevisit() {
		if d.Header, err = a.ownHeader(ctx, c); err != nil {
			return nil, err
		} else if d.Header != nil {
			d.Status = c.Status
		}
	}
	r, err := a.openReply(ctx, original)
	if err != nil {
		return nil, err
	}
	if d.Header == nil {
		d.Header = r.header()
	}
	payload, size := r.Payload(r.Message)
	d.Header.Del("Transfer-Encoding")
	d.Header.Del("Content-Length")
	if size >= 0 && !original.Flawed {
		d.Header.Set("Content-Length", strconv.FormatInt(size, 10))
	}
	d.Body = &checkedBody{record: r, payload: bufio.NewReader(payload), flawed: original.Flawed}
	return d, nil
}

// ownHeader is that of a revisit, or nil where its original's stands for it.
func (a *Archive) ownHeader(ctx context.Context, revisit Capture) (http.Header, error) {
	r, err := a.openReply(ctx, revisit)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if r.Message.Header == nil || r.Status == http.StatusNotModified {
		return nil, nil
	}
	return r.header(), nil
}

func (r *openRecord) header() http.Header {
	header := r.Message.Header.HTTP()
	if served := r.ServedType(r.Message); r.Message.Header == nil && served != "" {
		header.Set("Content-Type", served)
	}
	return header
}

// checkedBody holds back a payload's last bytes until the record's end and its
// gzip checksum are found sound, so that damage never looks like a whole reply.
type checkedBody struct {
	record  *openRecord
	payload *bufio.Reader
	flawed  bool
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
	switch _, err := b.record.records.Finish(); {
	case b.flawed && (err == nil || warc.LeavesReadable(err)):
		b.err = io.EOF
	case err != nil:
		b.err = err
		return 0, err
	}
	return n, b.err
}

func (b *checkedBody) Close() error {
	b.err = fs.ErrClosed
	return b.record.Close()
}
