package warc

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"
)

// Reader streams the records of a WARC or ARC file, plain or gzipped.
type Reader struct {
	source *source
	block  *bufio.Reader
	progress
}

type progress struct {
	name   string
	record *Record // The one that is not finished yet.
	// The cursors at which its header and its block start, and where its block has ended.
	headerStart, blockStart, blockEnd int64

	isARC    bool
	noLength bool  // The record's block is taken to be empty.
	shared   int64 // The offset of the last gzip member that held several records.
	framed   bool  // A gzip member has held exactly one record.
	started  bool
	stopped  bool
}

var readers = sync.Pool{New: func() any {
	return &Reader{source: newSource(), block: bufio.NewReaderSize(nil, bufferSize)}
}}

// NewReader reads the file of that name, from the given offset on. The content
// must be at that offset already. It is best a Section that starts there.
func NewReader(content io.Reader, name string, offset int64) *Reader {
	r := readers.Get().(*Reader)
	r.progress = progress{name: name, shared: -1, started: offset > 0}
	r.source.reset(content, offset)
	return r
}

// Release lets another Reader use the buffers. This one and its records are then void.
func (r *Reader) Release() { readers.Put(r) }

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
	if err == nil {
		err = r.readHeader(offset)
	}
	switch isEnd := errors.Is(err, io.EOF); {
	case err == nil:
		return r.record, nil
	case first && errors.Is(err, ErrNoRecord) && r.passSpoiltStart():
		return nil, r.report(0, err)
	case first && (isEnd || errors.Is(err, ErrNoRecord)) && r.source.counter.failure == nil:
		r.stopped = true
		return nil, fmt.Errorf("%s: %w", r.name, ErrNotArchive)
	case isEnd && r.source.counter.failure == nil:
		r.stopped = true
		return nil, io.EOF
	}
	_ = r.resume(r.headerStart+1, err) // The first damage is the one to report.
	return nil, r.report(offset, err)
}

func (r *Reader) readHeader(offset int64) error {
	r.headerStart, r.source.inRecord = r.source.cursor(), true
	record, err := readStart(r.source.content)
	r.source.inRecord = false
	if err != nil {
		return err
	}
	size, err := strconv.ParseInt(record.Header.Get("Content-Length"), 10, 64)
	if r.isARC, r.noLength = record.Version == "", err != nil || size < 0; r.noLength {
		size = 0
	}
	if r.source.zipped && size > r.source.room() {
		if r.shared != offset {
			return ErrExpansion
		}
		size, r.noLength = 0, true // The member's other records are not given up for it.
	}
	record.Offset, record.Block = offset, r.block
	record.block = blockReader{source: r.source, left: size}
	r.block.Reset(&record.block)
	r.record, r.blockStart = record, r.source.cursor()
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
	_, damage := record.Block.WriteTo(io.Discard)
	r.blockEnd = r.source.cursor()
	next := skipLineEnds(r.source.content)
	switch {
	case next != nil && !errors.Is(next, io.EOF):
		damage = unexpected(next)
	case r.noLength:
		damage = ErrNoLength
	case next == nil && !r.atRecord():
		damage = ErrWrongLength
	}
	if damage != nil {
		damage = cmp.Or(r.resume(r.blockStart, damage), damage)
		if !r.source.zipped || r.source.content.Buffered() > 0 { // Else its member has ended.
			r.blockEnd = min(r.blockEnd, r.source.cursor())
		}
	} else if record.Header.Get("WARC-Segment-Number") == "1" {
		damage = ErrSegmented
	}
	end := r.blockEnd
	if r.source.zipped {
		end = r.source.position()
		damage = cmp.Or(damage, r.noteFraming(record.Offset))
	}
	if r.shared != record.Offset {
		length = end - record.Offset
	}
	return length, r.report(record.Offset, damage)
}

// noteFraming gives ErrSharedMember when it first finds that the member holds more.
func (r *Reader) noteFraming(member int64) error {
	if r.shared == member {
		return nil
	}
	if r.source.content.Buffered() == 0 {
		r.framed = true
		return nil
	}
	r.shared = member
	return ErrSharedMember
}

func (r *Reader) atRecord() bool {
	if !r.isARC {
		return hasPrefix(r.source.content, "WARC/")
	}
	const longestScheme = 16
	start, _ := r.source.content.Peek(longestScheme)
	return arcScheme.Match(start)
}

// report tells a failure to read the file from damage in it.
func (r *Reader) report(offset int64, cause error) error {
	switch failure := r.source.counter.failure; {
	case failure != nil:
		r.stopped = true
		return fmt.Errorf("read %s at offset %d: %w", r.name, offset, failure)
	case cause == nil:
		return nil
	case r.stopped:
		cause = fmt.Errorf("%w; %w", cause, ErrRestUnread)
	}
	return &DamageError{File: r.name, Offset: offset, Err: cause}
}

// ExpandsOddly reports whether what was read has unpacked to far more than pages do.
func (r *Reader) ExpandsOddly() bool {
	return r.source.unpacked > 16<<20+20*(r.source.position()-r.source.counter.start)
}
