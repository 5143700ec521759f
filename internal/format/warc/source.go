package warc

import (
	"bufio"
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
	// memberStart is that count at the start of the current member.
	memberStart int64
	// inRecord lets a member go on in the next, as files that were packed in blocks do.
	inRecord bool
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
		if err := s.startMember(); err != nil {
			return err
		}
	}
}

// cursor is the place of the next byte of content, in a plain file or in its gzip member.
func (s *source) cursor() int64 {
	if s.zipped {
		return s.unpacked - s.memberStart - int64(s.inflated.Buffered())
	}
	return s.position()
}

// rewind goes back to an offset, if the file allows it.
func (s *source) rewind(offset int64) bool {
	back := s.position() - offset
	if back <= 0 || !s.counter.seek(offset, back) {
		return false
	}
	s.file.Reset(&s.counter)
	return true
}

// rewindContent goes back to a cursor, for which a member is unpacked again.
func (s *source) rewindContent(cursor int64) {
	if !s.zipped {
		s.rewind(cursor)
	} else if cursor < s.cursor() && s.rewind(s.member) && s.startMember() == nil {
		s.inRecord = true
		_, _ = io.CopyN(io.Discard, s.inflated, cursor) // The next read meets any failure again.
		s.inRecord = false
	}
}
