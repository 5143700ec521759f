package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// headBytes is how much of a file is looked at to find its encoding and layout.
const headBytes = 128 << 10

// lines yields a file's lines as UTF-8, without their ends.
type lines struct {
	scanner *bufio.Scanner
	charset charset
	begun   bool
}

type line struct {
	text string
	crlf bool
}

func newLines(buffered io.Reader, start []byte) *lines {
	text, charset := detectCharset(buffered, start)
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 0, headBytes), MaxRowBytes)
	scanner.Split(splitLines)
	return &lines{scanner: scanner, charset: charset}
}

func (l *lines) next() (line, error) {
	// After a failed read the scanner yields what it has, which is a cut line.
	scanned := l.scanner.Scan()
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return line{}, overLimit(CauseRowTooLong, MaxRowBytes/megabyte)
	case err != nil:
		return line{}, fmt.Errorf("read the file: %w", err)
	case !scanned:
		return line{}, io.EOF
	}
	whole := l.scanner.Text()
	text, err := l.charset.decode(strings.TrimRight(whole, "\r\n"))
	if err != nil {
		return line{}, err
	}
	// Further down, a stray control character is the fault of its row alone.
	if !l.begun && strings.ContainsFunc(text, isBinary) || strings.ContainsRune(text, 0) {
		return line{}, &Error{Cause: CauseNotText}
	}
	l.begun = true
	// DOS ends a file with Ctrl-Z.
	return line{strings.TrimRight(text, "\x1a"), strings.HasSuffix(whole, "\r\n")}, nil
}

// head reads the first lines, in which the header must lie.
func (l *lines) head() ([]line, error) {
	var head []line
	for size := 0; size < headBytes; {
		line, err := l.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if refusal, ok := errors.AsType[*Error](err); ok {
			// The separator is not known yet, so the line stands in for the row.
			refusal.Row = len(head) + 1
		}
		if err != nil {
			return nil, err
		}
		head = append(head, line)
		size += len(line.text) + 1
	}
	return head, nil
}

// splitLines ends a line at LF, CR, CRLF, or the CRCRLF that converting a file
// twice leaves. The line keeps its end.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 {
		if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	}
	const lookAhead = 3
	switch rest := data[end:]; {
	case rest[0] == '\r' && len(rest) < lookAhead && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(rest, []byte("\r\r\n")):
		return end + 3, data[:end+3], nil
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return end + 2, data[:end+2], nil
	default:
		return end + 1, data[:end+1], nil
	}
}
