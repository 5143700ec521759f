package sheet

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// sectionOf gives a second way into what is left of r, or nil for a stream.
// Reading it does not move r.
func sectionOf(r io.Reader) *io.SectionReader {
	at, _ := r.(io.ReaderAt)
	if seeker, ok := r.(io.ReadSeeker); ok {
		start, err := seeker.Seek(0, io.SeekCurrent)
		if err != nil {
			return nil
		}
		end, endErr := seeker.Seek(0, io.SeekEnd)
		if _, err := seeker.Seek(start, io.SeekStart); err != nil || endErr != nil {
			return nil
		}
		if at == nil {
			at = seekingReader{seeker}
		}
		return io.NewSectionReader(at, start, end-start)
	}
	if sized, ok := r.(interface{ Size() int64 }); ok && at != nil {
		return io.NewSectionReader(at, 0, sized.Size())
	}
	return nil
}

type seekingReader struct{ io.ReadSeeker }

func (s seekingReader) ReadAt(p []byte, offset int64) (int, error) {
	back, err := s.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	if _, err := s.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, readErr := io.ReadFull(s, p)
	if _, err := s.Seek(back, io.SeekStart); err != nil {
		return n, err
	}
	if errors.Is(readErr, io.ErrUnexpectedEOF) {
		return n, io.EOF
	}
	return n, readErr
}

// knownSize is the size of a file or an upload, and 0 for a stream.
func knownSize(r io.Reader, whole *io.SectionReader) int64 {
	if whole != nil {
		return whole.Size()
	}
	if sized, ok := r.(interface{ Size() int64 }); ok {
		return sized.Size()
	}
	return 0
}

// capped fails once more than MaxBytes have been read.
type capped struct {
	r    io.Reader
	read int64
}

func (c *capped) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if c.read += int64(n); c.read > MaxBytes {
		return 0, overLimit(CauseTooLarge, MaxBytes/megabyte)
	}
	return n, err
}

// scratch owns a reader's temporary files. They have no names, so that a crash
// leaves nothing behind.
type scratch struct{ files []*os.File }

func (s *scratch) create() (*os.File, error) {
	file, err := os.CreateTemp("", "waadmin-sheet-")
	if err != nil {
		return nil, fmt.Errorf("make a temporary file: %w", err)
	}
	s.files = append(s.files, file)
	return file, os.Remove(file.Name())
}

func (s *scratch) spool(r io.Reader) (*io.SectionReader, error) {
	file, err := s.create()
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(file, r)
	if err != nil {
		return nil, fmt.Errorf("read the file: %w", err)
	}
	return io.NewSectionReader(file, 0, size), nil
}

func (s *scratch) close() (err error) {
	for _, file := range s.files {
		err = errors.Join(err, file.Close())
	}
	s.files = nil
	return err
}
