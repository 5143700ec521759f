package oai

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"net/url"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

// ListWriter streams Dublin Core records as one reply to ListRecords, without pages.
// That reply serves as a file format because oai_dc has no element for many records.
type ListWriter struct {
	out             *bufio.Writer
	repository      Repository
	doc             document
	started, closed bool
}

// NewListWriter reads only the Namespace, BaseURL, Agency and Now of r.
func NewListWriter(w io.Writer, r Repository) *ListWriter {
	l := &ListWriter{out: bufio.NewWriterSize(w, 64<<10), repository: r}
	l.doc.begin(r, request{listRecords, url.Values{argPrefix: {dublinCore}}})
	return l
}

// Write adds a record. Of a withdrawn one it writes only a header that says "deleted".
func (l *ListWriter) Write(record metadata.Record) error {
	if l.closed {
		return fmt.Errorf("write record %s: %w", record.ID, fs.ErrClosed)
	}
	if !l.started {
		l.started = true
		l.doc.open(listRecords)
	}
	item := Item{ID: record.ID, Stamp: record.Changed, Deleted: record.Withdrawn, Record: record}
	l.repository.writeRecord(&l.doc, item, metadata.DC)
	if err := l.send(); err != nil {
		return fmt.Errorf("write record %s: %w", record.ID, err)
	}
	return nil
}

// Close ends the document, with noRecordsMatch if it is empty. It leaves the writer open.
func (l *ListWriter) Close() error {
	if !l.closed {
		l.closed = true
		l.endList()
	}
	err := l.send()
	if err == nil {
		err = l.out.Flush()
	}
	if err != nil {
		return fmt.Errorf("end the list of records: %w", err)
	}
	return nil
}

func (l *ListWriter) endList() {
	if l.started {
		l.doc.close(listRecords)
	} else {
		l.doc.element("error", noRecords, "code", noRecordsMatch)
	}
	l.doc.end()
}

func (l *ListWriter) send() error {
	_, err := l.out.Write(l.doc)
	l.doc = l.doc[:0]
	return err
}
