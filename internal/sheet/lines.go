package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// headBytes is how much of a file is looked at to find its encoding and layout.
const headBytes = 128 << 10

// lines yields a file's lines as UTF-8, without their ends.
type lines struct {
	scanner *bufio.Scanner
	charset charset
}

func newLines(r io.Reader) (*lines, error) {
	if knownSize(r) > MaxBytes {
		return nil, overLimit(CauseTooLarge, MaxBytes/megabyte)
	}
	buffered := bufio.NewReaderSize(&capped{r: r}, headBytes)
	start, err := buffered.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("read the file: %w", err)
	}
	if err := refuseOtherFormats(start); err != nil {
		return nil, err
	}
	text, charset := detectCharset(buffered, start)
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 0, headBytes), MaxRowBytes)
	scanner.Split(splitLines)
	return &lines{scanner: scanner, charset: charset}, nil
}

func (l *lines) next() (string, error) {
	// After a failed read the scanner yields what it has, which is a cut line.
	scanned := l.scanner.Scan()
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", overLimit(CauseRowTooLong, MaxRowBytes/megabyte)
	case err != nil:
		return "", fmt.Errorf("read the file: %w", err)
	case !scanned:
		return "", io.EOF
	}
	line, err := l.charset.decode(l.scanner.Text())
	if err != nil {
		return "", err
	}
	// Files joined end to end have byte-order marks inside, and DOS ends a file with Ctrl-Z.
	line = strings.TrimRight(strings.TrimLeft(line, "\ufeff"), "\x1a")
	if strings.ContainsFunc(line, isBinary) {
		return "", &Error{Cause: CauseNotText}
	}
	return line, nil
}

// head reads the first lines, in which the header must lie.
func (l *lines) head() ([]string, error) {
	var head []string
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
		size += len(line) + 1
	}
	return head, nil
}

// splitLines ends a line at LF, CR, CRLF, or the CRCRLF that converting a file
// twice leaves.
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
		return end + 3, data[:end], nil
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return end + 2, data[:end], nil
	default:
		return end + 1, data[:end], nil
	}
}

// knownSize is the size of a file or an upload, and 0 for a stream.
func knownSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Size() int64 }:
		return r.Size()
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

// capped fails once more than MaxBytes have been read.
type capped struct {
	r    io.Reader
	read int64
}

func (c *capped) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if c.read += int64(n); c.read > MaxBytes {
		return 0, overLimit(CauseTooLarge, MaxBytes/megabyte)
	}
	return n, err
}
