package warc

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// Reader streams the records of a WARC or ARC file, plain or gzipped.
type Reader struct {
	name   string
	source *source
	block  *bufio.Reader

	record   *Record // The one that is not finished yet.
	isARC    bool
	noLength bool  // The record's block is taken to be empty.
	shared   int64 // The offset of the last gzip member that held several records.
	started  bool
	stopped  bool
}

// NewReader reads the file of that name, from the given offset on. The content
// must be at that offset already.
func NewReader(content io.Reader, name string, offset int64) *Reader {
	return &Reader{
		name:    name,
		source:  newSource(content, offset),
		block:   bufio.NewReaderSize(nil, bufferSize),
		shared:  -1,
		started: offset > 0,
	}
}

// Next gives the next record, or io.EOF. It may be called again after any
// error: it goes on where the format allows, and else returns io.EOF.
func (r *Reader) Next() (*Record, error) {
	if _, err := r.Finish(); err != nil {
		return nil, err
	}
	if r.stopped {
		return nil, io.EOF
	}
	first := !r.started
	r.started = true
	err := r.source.skipToContent()
	offset := r.source.offset()
	if err != nil {
		r.stopped = true
	} else if err = r.readHeader(offset); err != nil {
		r.stopped = !r.source.isGzip() || !errors.Is(r.source.skipMember(), io.EOF)
	}
	switch isEnd := errors.Is(err, io.EOF); {
	case err == nil:
		return r.record, nil
	case first && (isEnd || errors.Is(err, ErrNoRecord)) && r.source.counter.failure == nil:
		r.stopped = true
		return nil, fmt.Errorf("%s: %w", r.name, ErrNotArchive)
	case isEnd:
		return nil, io.EOF
	}
	return nil, r.report(offset, err)
}

func (r *Reader) readHeader(offset int64) error {
	header, isARC, err := readRecordHeader(r.source.content)
	if err != nil {
		return err
	}
	size, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if r.isARC, r.noLength = isARC, err != nil || size < 0; r.noLength {
		size = 0
	}
	r.record = &Record{Header: header, Offset: offset, Block: r.block}
	r.record.block = blockReader{content: r.source.content, left: size}
	r.block.Reset(&r.record.block)
	return nil
}

// Finish reads to the end of the current record, checks that end, and gives
// the record's length in the file. The length is zero for a record that shares
// its gzip member; only the first of those comes with an error.
func (r *Reader) Finish() (length int64, _ error) {
	record := r.record
	if record == nil {
		return 0, nil
	}
	r.record = nil
	_, cut := io.Copy(io.Discard, record.Block)
	end := r.source.position()
	damage, next := r.skipTrailer()
	damage = cmp.Or(cut, damage)
	if r.noLength {
		damage = ErrNoLength
	}
	switch {
	case next != nil && !errors.Is(next, io.EOF):
		r.stopped, damage = true, unexpected(next)
	case next == nil && r.source.isGzip() && r.shared != record.Offset:
		r.shared, damage = record.Offset, cmp.Or(damage, ErrSharedMember)
	}
	if r.source.isGzip() {
		end = r.source.position()
	}
	if r.shared != record.Offset {
		length = end - record.Offset
	}
	return length, r.report(record.Offset, damage)
}

// skipTrailer moves on to the next record. Its second result is nil if more
// content follows, and io.EOF at the end of the file or the gzip member.
func (r *Reader) skipTrailer() (damage, next error) {
	if next = r.source.skipLineEnds(); next != nil || r.atRecord() {
		return nil, next
	}
	// A length that is a little short leaves part of a line. Searching further
	// could take text inside a hostile page for a record.
	if next = r.source.skipLine(); next == nil {
		next = r.source.skipLineEnds()
	}
	if next == nil && r.source.isGzip() && !r.atRecord() {
		next = r.source.skipMember()
	}
	return ErrWrongLength, next
}

func (r *Reader) atRecord() bool {
	if !r.isARC {
		return hasPrefix(r.source.content, "WARC/")
	}
	const longestScheme = 16
	start, _ := r.source.content.Peek(longestScheme)
	return arcStart.Match(start)
}

// report tells a failure to read the file from damage in it.
func (r *Reader) report(offset int64, cause error) error {
	switch failure := r.source.counter.failure; {
	case failure != nil:
		r.stopped = true
		return fmt.Errorf("read %s at offset %d: %w", r.name, offset, failure)
	case cause == nil:
		return nil
	case r.stopped && !errors.Is(cause, ErrCutShort):
		cause = fmt.Errorf("%w; the rest of the file is not read", cause)
	}
	return &DamageError{File: r.name, Offset: offset, Err: cause}
}
