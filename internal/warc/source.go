package warc

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

const bufferSize = 32 << 10

// source gives a file's content one gzip member at a time, and knows its place
// in the file. A plain file is one member.
type source struct {
	counter counter
	file    *bufio.Reader
	content *bufio.Reader
	inflate *gzip.Reader // Nil for a plain file.
	member  int64        // The offset of the current gzip member.
}

func newSource(file io.Reader, offset int64) *source {
	s := &source{counter: counter{reader: file, offset: offset}}
	s.file = bufio.NewReaderSize(&s.counter, bufferSize)
	s.content = s.file
	// File names lie, so the first bytes decide.
	if hasPrefix(s.file, "\x1f\x8b") {
		s.inflate = new(gzip.Reader)
		s.content = bufio.NewReaderSize(io.MultiReader(), bufferSize)
	}
	return s
}

func (s *source) isGzip() bool { return s.inflate != nil }

// position is the offset of the first byte of the file that is still unused.
func (s *source) position() int64 { return s.counter.offset - int64(s.file.Buffered()) }

// offset is where a reader must start to reach the next byte of content.
func (s *source) offset() int64 {
	if s.isGzip() {
		return s.member
	}
	return s.position()
}

// skipToContent passes over line ends and used-up members. It returns io.EOF
// at the end of the file.
func (s *source) skipToContent() error {
	for {
		err := s.skipLineEnds()
		if !errors.Is(err, io.EOF) || !s.isGzip() {
			return err
		}
		s.member = s.position()
		if _, err := s.file.Peek(1); err != nil {
			return err
		}
		if err := s.inflate.Reset(s.file); err != nil {
			return unexpected(err)
		}
		s.inflate.Multistream(false)
		s.content.Reset(&stickyReader{reader: s.inflate})
	}
}

// skipLineEnds returns io.EOF at the end of the member.
func (s *source) skipLineEnds() error {
	for {
		c, err := s.content.ReadByte()
		if err != nil {
			return err
		}
		if c != '\r' && c != '\n' {
			return s.content.UnreadByte()
		}
	}
}

func (s *source) skipLine() error {
	for {
		if _, err := s.content.ReadSlice('\n'); !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// skipMember returns io.EOF if the rest of the member is sound gzip.
func (s *source) skipMember() error {
	if _, err := io.Copy(io.Discard, s.content); err != nil {
		return err
	}
	return io.EOF
}

// counter tracks the offset in a file, and remembers a failure to read it.
type counter struct {
	reader  io.Reader
	offset  int64
	failure error
}

func (c *counter) Read(p []byte) (int, error) {
	if c.failure != nil {
		return 0, c.failure
	}
	n, err := c.reader.Read(p)
	c.offset += int64(n)
	if !errors.Is(err, io.EOF) {
		c.failure = err
	}
	return n, err
}

// stickyReader repeats its first error, which a bufio.Reader tells only once.
type stickyReader struct {
	reader io.Reader
	err    error
}

func (s *stickyReader) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		n, s.err = s.reader.Read(p)
	}
	return n, s.err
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
