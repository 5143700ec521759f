package warc

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"strings"
	"time"
)

const arcTime = "20060102150405"

var (
	warcVersion = regexp.MustCompile(`^WARC/\d+\.\d+$`)
	arcScheme   = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	// URL, address, date, then the type and in version 2 five more fields, and
	// the length. URLs and types with spaces in them do occur.
	arcLine = regexp.MustCompile(`^(\S.*?) ([0-9a-fA-F.:-]+) (\d{12,18}) ([^ ;]*).* (\S+)$`)
)

// readStart reads a record's header.
func readStart(content *bufio.Reader) (*Record, error) {
	lines := headerReader{content: content}
	first, err := lines.line()
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, ErrHeaderSize) {
		return nil, unexpected(err)
	}
	if first == "WARC/1.0" || first == "WARC/1.1" || warcVersion.MatchString(first) {
		header, err := lines.fields()
		if err == nil && isSpliced(header) {
			err = ErrCutShort
		}
		return &Record{Version: first, Header: header}, unexpected(err)
	}
	if !arcScheme.MatchString(first) {
		return nil, ErrNoRecord
	}
	parts := arcLine.FindStringSubmatch(first)
	if parts == nil {
		return nil, ErrNoRecord
	}
	return &Record{Header: arcHeader(parts[1:])}, unexpected(err)
}

// isSpliced finds a header that was cut off, and goes on as that of another record.
func isSpliced(header Fields) bool {
	for _, name := range []string{
		"WARC-Target-URI", "WARC-Record-ID", "WARC-Type", "Content-Length",
	} {
		first := header.Get(name)
		for _, f := range header {
			if len(f.Name) == len(name) && f.Value != first && strings.EqualFold(f.Name, name) {
				return true
			}
		}
	}
	return false
}

func arcHeader(parts []string) Fields {
	target, address, date, mediaType, length := parts[0], parts[1], parts[2], parts[3], parts[4]
	kind := "response"
	if strings.HasPrefix(target, "filedesc:") {
		kind = "warcinfo"
	}
	if at, err := time.Parse(arcTime, (date + "00")[:len(arcTime)]); err == nil {
		date = at.Format(time.RFC3339)
	}
	return Fields{
		{"WARC-Type", kind},
		{"WARC-Target-URI", target},
		{"WARC-Date", date},
		{"WARC-IP-Address", address},
		{"Content-Type", mediaType},
		{"Content-Length", length},
	}
}
