package warc

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"
)

// A search after damage asks more of a record's start than reading does.
var (
	sureWARC     = regexp.MustCompile(`^WARC/[01]\.\d\d?\r?\n(?i:WARC|Content)-`)
	startsRecord = regexp.MustCompile(`^[\r\n]*(WARC/[01]\.|(https?|dns|ftp|filedesc):)`)
	// A file may have lost its first sector, or a part of its first line.
	spoiltStart = regexp.MustCompile(`^(\x00|[^\n]{0,12}\n(?i:WARC)-)`)
	sureARC     = regexp.MustCompile(
		`^(https?|dns|ftp|filedesc):[^\n]+ [0-9a-f.:-]+ \d{12,18} [^\n]+ \S+\r?\n`,
	)
)

const (
	shortWARCStart = 32
	longARCLine    = 8 << 10
)

// skipToWARC finds a record's start also in the middle of a line, where a file
// that was cut off has had another one appended.
func skipToWARC(content *bufio.Reader) error {
	return skipTo(content, "WARC/", func() bool {
		start, _ := content.Peek(shortWARCStart)
		return sureWARC.Match(start)
	})
}

func skipToARC(content *bufio.Reader) error {
	for {
		start, _ := content.Peek(longARCLine)
		if sureARC.Match(start) {
			return nil
		}
		if _, err := content.ReadSlice('\n'); err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// skipTo stops before the first mark at which accepts holds.
func skipTo(content *bufio.Reader, mark string, accepts func() bool) error {
	for {
		if _, err := content.Peek(len(mark)); err != nil {
			_, _ = content.Discard(content.Buffered())
			return err
		}
		window, _ := content.Peek(content.Buffered())
		switch at := bytes.Index(window, []byte(mark)); {
		case at < 0:
			_, _ = content.Discard(len(window) - len(mark) + 1)
		case at > 0:
			_, _ = content.Discard(at)
		case accepts():
			return nil
		default:
			_, _ = content.Discard(1)
		}
	}
}

// skipLineEnds returns io.EOF at the end of the content.
func skipLineEnds(content *bufio.Reader) error {
	for {
		c, err := content.ReadByte()
		if err != nil {
			return err
		}
		if c != '\r' && c != '\n' {
			return content.UnreadByte()
		}
	}
}

func hasPrefix(r *bufio.Reader, prefix string) bool {
	start, _ := r.Peek(len(prefix))
	return string(start) == prefix
}
