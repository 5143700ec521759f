package warc

import (
	"bufio"
	"bytes"
	"errors"
	"net/http"
	"strings"
)

// maxHeaderSize limits a record's header, and the HTTP header in its block.
const maxHeaderSize = 1 << 20

// headerReader reads the lines of one header. It is more forgiving than
// net/textproto, because what old servers sent cannot be asked for again.
type headerReader struct {
	content *bufio.Reader
	size    int
}

// line has no line end. An unfinished line comes with its error.
func (h *headerReader) line() (string, error) {
	var line []byte
	for {
		part, err := h.content.ReadSlice('\n')
		if h.size += len(part); h.size > maxHeaderSize {
			return "", ErrHeaderSize
		}
		if line != nil || errors.Is(err, bufio.ErrBufferFull) {
			line = append(line, part...)
			part = line
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return string(bytes.TrimRight(part, " \t\r\n")), err
		}
	}
}

// fields reads up to an empty line, passing over lines without a colon.
func (h *headerReader) fields() (http.Header, error) {
	header := http.Header{}
	var field strings.Builder
	for {
		line, err := h.line()
		if folded := line != "" && (line[0] == ' ' || line[0] == '\t'); !folded {
			addField(header, field.String())
			field.Reset()
		}
		field.WriteString(line)
		if line == "" || err != nil {
			addField(header, field.String())
			return header, err
		}
	}
}

func addField(header http.Header, field string) {
	if name, value, found := strings.Cut(field, ":"); found {
		header.Add(strings.Trim(name, " \t"), strings.Trim(value, " \t"))
	}
}
