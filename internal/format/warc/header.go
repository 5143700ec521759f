package warc

import (
	"bufio"
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"
)

// maxHeaderSize limits a record's header, and the HTTP header in its block.
const maxHeaderSize = 1 << 20

// Field is a named value in a header or in a warcinfo record.
type Field struct{ Name, Value string }

// Fields is a header, in its own order and spelling.
type Fields []Field

// Get is the first value of that name, in any letter case.
func (fields Fields) Get(name string) string {
	for _, f := range fields {
		if len(f.Name) == len(name) && strings.EqualFold(f.Name, name) {
			return f.Value
		}
	}
	return ""
}

// Without is a copy that lacks the fields of these names.
func (fields Fields) Without(names ...string) Fields {
	return slices.DeleteFunc(slices.Clone(fields), func(f Field) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return strings.EqualFold(f.Name, name)
		})
	})
}

// HTTP is the header as net/http has it.
func (fields Fields) HTTP() http.Header {
	header := make(http.Header, len(fields))
	for _, f := range fields {
		header.Add(f.Name, f.Value)
	}
	return header
}

// headerReader reads the lines of one header. It is more forgiving than
// net/textproto, because what old servers sent cannot be asked for again.
type headerReader struct {
	content *bufio.Reader
	size    int
}

// appendLine leaves out the line's end. An unfinished line comes with its error.
func (h *headerReader) appendLine(text []byte) ([]byte, error) {
	for start := len(text); ; {
		part, err := h.content.ReadSlice('\n')
		if h.size += len(part); h.size > maxHeaderSize {
			return text[:start], ErrHeaderSize
		}
		if text = append(text, part...); !errors.Is(err, bufio.ErrBufferFull) {
			return text[:start+len(bytes.TrimRight(text[start:], " \t\r\n"))], err
		}
	}
}

func (h *headerReader) line() (string, error) {
	var room [128]byte
	line, err := h.appendLine(room[:0])
	return string(line), err
}

// fields reads up to an empty line, passing over lines without a colon.
func (h *headerReader) fields() (_ Fields, err error) {
	var room [1024]byte
	text, lines := room[:0], 0
	for more := true; more; lines++ {
		start := len(text)
		text, err = h.appendLine(append(text, '\n'))
		line := text[start+1:]
		if more = len(line) > 0 && err == nil; len(line) > 0 && (line[0] == ' ' || line[0] == '\t') {
			text = append(text[:start], line...)
		}
	}
	fields := make(Fields, 0, lines)
	for line := range strings.SplitSeq(string(text), "\n") {
		if name, value, found := strings.Cut(line, ":"); found {
			fields = append(fields, Field{strings.Trim(name, " \t"), strings.Trim(value, " \t")})
		}
	}
	return fields, err
}
