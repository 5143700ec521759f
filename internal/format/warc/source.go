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

func (s *source) dropMember() {
	s.failure = io.EOF
	s.inflated.Reset(s)
}

// Read unpacks the current member. It repeats its error, which a bufio.Reader tells only once.
func (s *source) Read(p []byte) (n int, _ error) {
	if s.inRecord && errors.Is(s.failure, io.EOF) && s.goesOn() {
		s.failure = s.openMember()
	}
	if s.failure == nil && s.room() < 0 {
		s.failure = ErrExpansion
	}
	if s.failure == nil {
		n, s.failure = s.inflate.Read(p)
		s.unpacked += int64(n)
	}
	if n > 0 {
		return n, nil
	}
	return 0, s.failure
}

// goesOn reports whether a gzip member follows that does not start a record.
func (s *source) goesOn() bool {
	start := s.peekMember()
	return len(start) > 0 && !startsRecord.Match(start)
}

// peekMember gives the first bytes of the member that the file is at, if it is at one.
func (s *source) peekMember() []byte {
	const enoughToUnpack, enoughToTell = 2 << 10, 200
	packed, _ := s.file.Peek(enoughToUnpack)
	if s.inflate.Reset(bytes.NewReader(packed)) != nil {
		return nil
	}
	start := make([]byte, enoughToTell)
	n, _ := io.ReadFull(&s.inflate, start)
	s.unpacked += bufferSize // So false starts, too, come to an end.
	s.memberStart += bufferSize
	return start[:n]
}

func (s *source) openMember() error {
	err := s.inflate.Reset(s.file)
	s.inflate.Multistream(false)
	return unexpected(err)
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

func (s *source) startMember() error {
	s.member, s.memberStart = s.position(), s.unpacked
	if err := s.openMember(); err != nil {
		return err
	}
	s.failure = nil
	s.inflated.Reset(s)
	return nil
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

// findMember gives up the current member, and moves on to the next that holds a record.
func (s *source) findMember() error {
	s.rewind(s.member + 1)
	s.dropMember()
	return skipTo(s.file, gzipMagic+"\x08", func() bool {
		start := s.peekMember()
		return s.room() < 0 || sureWARC.Match(start) || arcScheme.Match(start)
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
