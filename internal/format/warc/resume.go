package warc

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// resume moves on after damage to the next record, which is searched for
// from that cursor on. It gives any worse damage that it meets in the same gzip member.
func (r *Reader) resume(from int64, damage error) (worse error) {
	s := r.source
	broken := s.zipped && (s.failure != nil && !errors.Is(s.failure, io.EOF) ||
		errors.Is(damage, ErrExpansion) || errors.Is(damage, gzip.ErrHeader))
	if !broken {
		worse = r.resumeInContent(from, damage)
		if worse == nil || !s.zipped { // In a plain file, the next read meets it again.
			return nil
		}
	} else if r.shared == s.member && errors.Is(s.failure, io.ErrUnexpectedEOF) {
		// The length may be wrong as well as the tail lost.
		if s.rewindContent(from); r.skipToRecord() == nil {
			return nil
		}
	}
	_ = s.findMember() // The next read meets the end, or the failure, again.
	r.stopped = s.room() < 0
	return worse
}

// resumeInContent trusts the members of a file that has one for each record: a search
// inside could take a hostile page's text for a record.
func (r *Reader) resumeInContent(from int64, damage error) (err error) {
	if r.framed && r.shared != r.source.member {
		_, err = r.source.content.WriteTo(io.Discard)
	} else if !errors.Is(damage, ErrWrongLength) || !r.skipFewBytes() {
		r.source.rewindContent(from)
		err = r.skipToRecord()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return unexpected(err)
}

// passSpoiltStart finds the second record of a file whose first bytes are damaged.
func (r *Reader) passSpoiltStart() bool {
	s := r.source
	if s.zipped || !s.rewind(0) {
		return false
	}
	start, _ := s.file.Peek(bufferSize)
	const lostSector = 0
	wasGzip := len(start) > 1 && (start[0] == gzipMagic[0] || start[1] == gzipMagic[1])
	if wasGzip || len(start) > 0 && start[0] == lostSector {
		if next, found := NextMember(bytes.NewReader(start), 0, int64(len(start))); found {
			_, _ = s.file.Discard(int(next))
			s.zipped, s.content = true, s.inflated
			s.dropMember()
			return true
		}
	}
	return spoiltStart.Match(start) && bytes.Contains(start, []byte("WARC/")) &&
		skipToWARC(s.file) == nil
}

// skipFewBytes is for a length that is a little short, as some programs wrote in every
// record. It spares the search through the block, for the same reason.
func (r *Reader) skipFewBytes() bool {
	const few = 64
	content := r.source.content
	ahead, err := content.Peek(few)
	next := bytes.Index(ahead, []byte("\nWARC/"))
	if r.isARC {
		next = bytes.Index(ahead, []byte("\nhttp"))
	}
	switch {
	case next >= 0:
		_, _ = content.Discard(next + 1)
	case err != nil:
		_, _ = content.Discard(len(ahead))
	default:
		return false
	}
	return true
}

func (r *Reader) skipToRecord() error {
	if r.isARC {
		return skipToARC(r.source.content)
	}
	return skipToWARC(r.source.content)
}

// NextMember gives the offset of the first place from an offset on that looks like a gzip
// member with a record in it. Only reading up to that place can tell that it is one.
func NextMember(file io.ReaderAt, from, to int64) (offset int64, found bool) {
	r := NewReader(io.NewSectionReader(file, from, to-from), "", from)
	defer r.Release()
	r.source.member = from - 1
	err := r.source.findMember()
	return r.source.position(), err == nil
}
