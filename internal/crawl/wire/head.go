package wire

import (
	"bufio"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// maxHead bounds a reply's header, with any interim replies before it.
const maxHead = 256 << 10

// The ways in which an answer fails to be a reply.
var (
	ErrNotHTTP  = errors.New("the answer is not HTTP")
	ErrLongHead = errors.New("the reply's header is too long")
)

var statusLine = regexp.MustCompile(`^(?i:HTTP)/(\d(?:\.\d)?)[ \t]+([1-9]\d\d)\b`)

// lineReader reads lines that end in CRLF or LF, up to maxHead in all.
type lineReader struct {
	from *bufio.Reader
	size int64
}

func (l *lineReader) line() (string, error) {
	var line []byte
	for {
		part, err := l.from.ReadSlice('\n')
		line = append(line, part...)
		if l.size += int64(len(part)); l.size > maxHead {
			return "", ErrLongHead
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return strings.TrimRight(string(line), "\r\n"), err
		}
	}
}

func (l *lineReader) status() (version string, status int, err error) {
	line, err := l.line()
	match := statusLine.FindStringSubmatch(line)
	switch {
	case err != nil:
		return "", 0, err
	case match == nil:
		return "", 0, ErrNotHTTP
	}
	status, err = strconv.Atoi(match[2])
	return match[1], status, err
}

// fields reads up to an empty line. Like a browser, it skips what is no field.
func (l *lineReader) fields() (http.Header, error) {
	header := http.Header{}
	var last []string
	for {
		line, err := l.line()
		if err != nil || line == "" {
			return header, err
		}
		if last != nil && (line[0] == ' ' || line[0] == '\t') {
			last[0] = strings.TrimSpace(last[0] + " " + strings.TrimSpace(line))
		} else if name, value, ok := strings.Cut(line, ":"); ok {
			name = http.CanonicalHeaderKey(strings.TrimSpace(name))
			header[name] = append(header[name], strings.Trim(value, " \t"))
			last = header[name][len(header[name])-1:]
		}
	}
}

// contentLength is -1 where the header states no length, or more than one.
func contentLength(header http.Header) int64 {
	length := int64(-1)
	for value := range strings.SplitSeq(strings.Join(header["Content-Length"], ","), ",") {
		n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		if err != nil || n < 0 || length >= 0 && n != length {
			return -1
		}
		length = n
	}
	return length
}
