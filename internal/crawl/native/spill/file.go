// Package spill has a table and queues that live in a scratch file, so that
// their size costs no memory. Nothing in it is safe for concurrent use.
package spill

import (
	"errors"
	"fmt"
	"os"
)

const blockSize = 4096

// block is the number of a block in a file.
type block uint32

// File is scratch space. After the first error, what is kept in it behaves as
// if it were empty, so its user checks Err before trusting a conclusion.
type File struct {
	file   *os.File
	blocks block
	free   []block
	err    error
}

// Open makes a file in dir. It has no name, and so cannot outlive the process.
func Open(dir string) (*File, error) {
	file, err := os.CreateTemp(dir, "spill-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &File{file: file}, nil
}

// Err is the first error of reading or writing.
func (f *File) Err() error { return f.err }

// Close frees the space.
func (f *File) Close() error { return f.file.Close() }

func (f *File) allocate() block {
	if last := len(f.free) - 1; last >= 0 {
		b := f.free[last]
		f.free = f.free[:last]
		return b
	}
	f.blocks++
	return f.blocks - 1
}

func (f *File) read(b block, p []byte) {
	if _, err := f.file.ReadAt(p, int64(b)*blockSize); err != nil {
		f.fail(err)
	}
}

func (f *File) write(b block, offset int, p []byte) {
	if _, err := f.file.WriteAt(p, int64(b)*blockSize+int64(offset)); err != nil {
		f.fail(err)
	}
}

func (f *File) fail(err error) {
	if f.err == nil {
		f.err = fmt.Errorf("use a scratch file: %w", err)
	}
}
