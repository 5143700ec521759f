// Package spool holds bytes of any amount for a while, without holding them in memory.
package spool

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

// InMemory is how much a spool holds before it moves to a file.
const InMemory = 128 << 10

// buffers spares the collector the memory of spools, which is most of a crawl's garbage.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// ErrDisk marks a fault of the local disk, which says nothing about a server.
var ErrDisk = errors.New("write a spool file")

// Spool holds bytes in memory while they are few, and on disk beyond that.
type Spool struct {
	dir    string
	memory *bytes.Buffer
	file   *os.File
	size   int64
	err    error
}

// New returns an empty spool whose file, if it needs one, lies in dir.
func New(dir string) *Spool {
	return &Spool{dir: dir, memory: buffers.Get().(*bytes.Buffer)}
}

// Write appends p. Once it has failed, it always fails.
func (s *Spool) Write(p []byte) (int, error) {
	if s.err != nil {
		return 0, s.err
	}
	if s.file == nil && s.memory.Len()+len(p) <= InMemory {
		s.memory.Write(p)
	} else if err := s.spill(p); err != nil {
		s.err = fmt.Errorf("%w: %w", ErrDisk, err)
		return 0, s.err
	}
	s.size += int64(len(p))
	return len(p), nil
}

func (s *Spool) spill(p []byte) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp(s.dir, "spool-"); err != nil {
			return err
		}
		// A file without a name cannot outlive the process.
		if err := os.Remove(s.file.Name()); err != nil {
			return err
		}
		if _, err := s.memory.WriteTo(s.file); err != nil {
			return err
		}
	}
	_, err = s.file.Write(p)
	return err
}

// Size is how much has been written.
func (s *Spool) Size() int64 { return s.size }

// Err is the failure of an earlier Write, if there was one.
func (s *Spool) Err() error { return s.err }

// Reader reads what has been written so far.
func (s *Spool) Reader() *io.SectionReader {
	if s.file != nil {
		return io.NewSectionReader(s.file, 0, s.size)
	}
	return io.NewSectionReader(bytes.NewReader(s.memory.Bytes()), 0, s.size)
}

// Discard frees the spool, whose readers must not be used afterwards.
func (s *Spool) Discard() {
	if s.memory != nil {
		s.memory.Reset()
		buffers.Put(s.memory)
		s.memory = nil
	}
	if s.file != nil {
		_ = s.file.Close() // Its content is no longer wanted.
	}
}
