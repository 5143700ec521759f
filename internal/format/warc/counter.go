package warc

import (
	"errors"
	"io"
)

// Section is content that a Reader can go back in, such as an *io.SectionReader.
// It then finds the records that a wrong length or a damaged member ran over.
type Section interface {
	io.ReadSeeker
	Size() int64
}

// counter tracks the offset in a file, and remembers a failure to read it.
type counter struct {
	reader        io.Reader
	start, offset int64
	rewound       int64
	failure       error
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

// size is that of the file, or at least of what has been read.
func (c *counter) size() int64 {
	if section, ok := c.reader.(Section); ok {
		return section.Size()
	}
	return c.offset - c.start
}

// seek refuses once the file has been read a few times over, so that many wrong
// lengths cannot make the work grow with the square of its size.
func (c *counter) seek(offset, back int64) bool {
	section, ok := c.reader.(Section)
	if c.rewound += back; !ok || c.failure != nil || c.rewound > 4*section.Size()+64<<20 {
		return false
	}
	_, c.failure = section.Seek(offset-c.start, io.SeekStart)
	c.offset = offset
	return true
}
