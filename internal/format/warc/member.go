package warc

import (
	"bytes"
	"errors"
	"io"
)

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

func (s *source) startMember() error {
	s.member, s.memberStart = s.position(), s.unpacked
	if err := s.openMember(); err != nil {
		return err
	}
	s.failure = nil
	s.inflated.Reset(s)
	return nil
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
