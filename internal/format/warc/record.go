package warc

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// Record is a record that is being read. An ARC record looks like the WARC
// record that it would be converted to.
type Record struct {
	// Version is the first line, such as "WARC/1.1". It is empty for an ARC record.
	Version string
	Header  Fields
	// Offset is where the record, or its gzip member, starts in the file.
	Offset int64
	// Block is the record's content. It is valid until the next record is read.
	Block *bufio.Reader

	block blockReader
}

// Type is "response", "request", "revisit" and so on.
func (r *Record) Type() string { return r.Header.Get("WARC-Type") }

// Target is the record's URI.
func (r *Record) Target() string { return tidyURI(r.Header.Get("WARC-Target-URI")) }

// tidyURI escapes spaces, and drops the angle brackets that some programs write.
func tidyURI(uri string) string {
	if strings.HasPrefix(uri, "<") && strings.HasSuffix(uri, ">") {
		uri = uri[1 : len(uri)-1]
	}
	return strings.ReplaceAll(uri, " ", "%20")
}

// Date is when the record's capture began, in UTC.
func (r *Record) Date() (time.Time, error) { return parseDate(r.Header.Get("WARC-Date")) }

// RefersTo is the address and the time of a revisit's original. Either may be missing.
func (r *Record) RefersTo() (target string, at time.Time) {
	at, _ = parseDate(r.Header.Get("WARC-Refers-To-Date"))
	return tidyURI(r.Header.Get("WARC-Refers-To-Target-URI")), at
}

func parseDate(text string) (time.Time, error) {
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly, "2006-01-02T15:04:05", arcTime,
		time.DateTime,
	} {
		if date, err := time.Parse(layout, strings.Replace(text, ":59:60", ":59:59", 1)); err == nil {
			return date.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("%w: %.40q", ErrNoDate, text)
}

// Unread is how many bytes of the block are still to be read.
func (r *Record) Unread() int64 { return r.block.left + int64(r.Block.Buffered()) }

// blockReader fails if the content ends before the block does.
type blockReader struct {
	source *source
	left   int64
}

func (b *blockReader) Read(p []byte) (int, error) {
	if b.left == 0 {
		return 0, io.EOF
	}
	b.source.inRecord = true
	n, err := b.source.content.Read(p[:min(int64(len(p)), b.left)])
	b.source.inRecord = false
	b.left -= int64(n)
	if b.left == 0 && errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, unexpected(err)
}
