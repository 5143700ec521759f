package warc

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

const (
	bufferSize = 32 << 10
	gzipMagic  = "\x1f\x8b"

	// Content may unpack to this much, and so many bytes more for each of the file.
	freeExpansion, expansionRatio = 4 << 30, 100
)

// source gives a file's content one gzip member at a time, and knows its place
// in the file. A plain file is one member.
type source struct {
	counter counter
	file    *bufio.Reader
	content *bufio.Reader
	zipped  bool
	member  int64 // The offset of the current gzip member.

	inflate  gzip.Reader
	inflated *bufio.Reader
	// unpacked counts the content of all members, and failure ends the current one.
	unpacked int64
	failure  error
}

func newSource() *source {
	return &source{
		file: bufio.NewReaderSize(nil, bufferSize), inflated: bufio.NewReaderSize(nil, bufferSize),
	}
}

func (s *source) reset(file io.Reader, offset int64) {
	s.counter = counter{reader: file, start: offset, offset: offset}
	s.file.Reset(&s.counter)
	s.content, s.member, s.unpacked = s.file, 0, 0
	const byteOrderMark = "\xef\xbb\xbf"
	if hasPrefix(s.file, byteOrderMark) {
		_, _ = s.file.Discard(len(byteOrderMark))
	}
	// File names lie, so the first bytes decide.
	if s.zipped = hasPrefix(s.file, gzipMagic); s.zipped {
		s.content = s.inflated
		s.dropMember()
	}
}

func (s *source) dropMember() {
	s.failure = io.EOF
	s.inflated.Reset(s)
}

// Read unpacks the current member. It repeats its error, which a bufio.Reader tells only once.
func (s *source) Read(p []byte) (n int, _ error) {
	if s.failure == nil && s.room() < 0 {
		s.failure = ErrExpansion
	}
	if s.failure == nil {
		n, s.failure = s.inflate.Read(p)
		s.unpacked += int64(n)
	}
	return n, s.failure
}

// room is how much more the file may unpack to.
func (s *source) room() int64 {
	return freeExpansion + expansionRatio*s.counter.size() - s.unpacked
}

// position is the offset of the first byte of the file that is still unused.
func (s *source) position() int64 { return s.counter.offset - int64(s.file.Buffered()) }

// offset is where a reader must start to reach the next byte of content.
func (s *source) offset() int64 {
	if s.zipped {
		return s.member
	}
	return s.position()
}

// skipToContent passes over line ends and used-up members. It returns io.EOF
// at the end of the file.
func (s *source) skipToContent() error {
	for {
		err := skipLineEnds(s.content)
		if !errors.Is(err, io.EOF) || !s.zipped {
			return err
		}
		if err := skipLineEnds(s.file); err != nil {
			return err
		}
		s.member = s.position()
		if err := s.inflate.Reset(s.file); err != nil {
			return unexpected(err)
		}
		s.inflate.Multistream(false)
		s.failure = nil
		s.inflated.Reset(s)
	}
}

// rewind goes back to an offset, if the file allows it.
func (s *source) rewind(offset int64) {
	if back := s.position() - offset; back > 0 && s.counter.seek(offset, back) {
		s.file.Reset(&s.counter)
	}
}

// findMember gives up the current member, and moves on to the next that holds a record.
func (s *source) findMember() error {
	s.rewind(s.member + 1)
	s.dropMember()
	return skipTo(s.file, gzipMagic+"\x08", func() bool {
		const enoughToUnpack, enoughToTell = 2 << 10, 200
		packed, _ := s.file.Peek(enoughToUnpack)
		if s.inflate.Reset(bytes.NewReader(packed)) != nil {
			return false
		}
		start := make([]byte, enoughToTell)
		n, _ := io.ReadFull(&s.inflate, start)
		s.unpacked += bufferSize // So false starts, too, come to an end.
		return s.room() < 0 || sureWARC.Match(start[:n]) || arcScheme.Match(start[:n])
	})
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

// unexpected is for an error met where the content may not end.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	}
	return err
}
