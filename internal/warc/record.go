package warc

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"
)

// Record is a record that is being read. An ARC record looks like the WARC
// record that it would be converted to.
type Record struct {
	Header http.Header
	// Offset is where the record, or its gzip member, starts in the file.
	Offset int64
	// Block is the record's content. It is valid until the next record is read.
	Block *bufio.Reader

	block blockReader
}

// Type is "response", "request", "revisit" and so on.
func (r *Record) Type() string { return r.Header.Get("Warc-Type") }

// Target is the record's URI, with spaces escaped and without the angle
// brackets that some programs write.
func (r *Record) Target() string {
	target := r.Header.Get("Warc-Target-Uri")
	if strings.HasPrefix(target, "<") && strings.HasSuffix(target, ">") {
		target = target[1 : len(target)-1]
	}
	return strings.ReplaceAll(target, " ", "%20")
}

// Date is when the record's capture began, in UTC.
func (r *Record) Date() (time.Time, error) {
	text := r.Header.Get("Warc-Date")
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly} {
		if date, err := time.Parse(layout, text); err == nil {
			return date.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("the record's date %.40q is not valid", text)
}

// Unread is how many bytes of the block are still to be read.
func (r *Record) Unread() int64 { return r.block.left + int64(r.Block.Buffered()) }

// blockReader fails if the content ends before the block does.
type blockReader struct {
	content io.Reader
	left    int64
}

func (b *blockReader) Read(p []byte) (int, error) {
	if b.left == 0 {
		return 0, io.EOF
	}
	n, err := b.content.Read(p[:min(int64(len(p)), b.left)])
	b.left -= int64(n)
	if b.left == 0 && errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, unexpected(err)
}

var (
	warcStart = regexp.MustCompile(`^WARC/\d+\.\d+$`)
	arcStart  = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	// URL, address, date, then the type and in version 2 five more fields, and
	// the length. URLs and types with spaces in them do occur.
	arcLine = regexp.MustCompile(`^(\S.*?) [0-9a-fA-F.:-]+ (\d{12,18}) .* (\S+)$`)
)

func readRecordHeader(content *bufio.Reader) (header http.Header, isARC bool, err error) {
	lines := headerReader{content: content}
	first, err := lines.line()
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, ErrHeaderSize) {
		return nil, false, unexpected(err)
	}
	if warcStart.MatchString(first) {
		header, err = lines.fields()
		return header, false, unexpected(err)
	}
	fields := arcLine.FindStringSubmatch(first)
	if fields == nil || !arcStart.MatchString(first) {
		return nil, false, ErrNoRecord
	}
	return arcHeader(fields[1], fields[2], fields[3]), true, unexpected(err)
}

func arcHeader(target, date, length string) http.Header {
	kind := "response"
	if strings.HasPrefix(target, "filedesc:") {
		kind = "warcinfo"
	}
	if at, err := time.Parse("20060102150405", (date + "00")[:14]); err == nil {
		date = at.Format(time.RFC3339)
	}
	return http.Header{
		"Warc-Type":       {kind},
		"Warc-Target-Uri": {target},
		"Warc-Date":       {date},
		"Content-Length":  {length},
	}
}
