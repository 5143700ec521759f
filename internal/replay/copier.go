package replay

import (
	"bufio"
	"strings"
)

// copier moves a text byte by byte. Its reads give zero after an error.
type copier struct {
	in  *bufio.Reader
	out *bufio.Writer
	err error // The first of reading or writing, or io.EOF.
}

func (c *copier) peek() byte {
	b := c.readByte()
	if c.err == nil {
		c.err = c.in.UnreadByte()
	}
	return b
}

func (c *copier) readByte() (b byte) {
	if c.err == nil {
		b, c.err = c.in.ReadByte()
	}
	return b
}

func (c *copier) copyByte() byte {
	b := c.readByte()
	if c.err == nil {
		c.writeByte(b)
	}
	return b
}

func (c *copier) copyUntil(end byte) {
	for c.err == nil && c.copyByte() != end {
		continue
	}
}

// copyComment starts at the star of "/*".
func (c *copier) copyComment() {
	c.copyByte()
	for c.err == nil {
		if c.copyUntil('*'); c.peek() == '/' {
			c.copyByte()
			return
		}
	}
}

func (c *copier) writeByte(b byte) {
	if err := c.out.WriteByte(b); err != nil {
		c.err = err
	}
}

func (c *copier) write(text string) {
	if _, err := c.out.WriteString(text); err != nil {
		c.err = err
	}
}

// rewriter copies a document, with changes.
type rewriter func(out *bufio.Writer, in *bufio.Reader) error

func rewriteText(text string, rewrite rewriter) string {
	var result strings.Builder
	size := min(len(text)+1, 4096)
	out := bufio.NewWriterSize(&result, size)
	// Neither a string nor a builder fails.
	_ = rewrite(out, bufio.NewReaderSize(strings.NewReader(text), size))
	_ = out.Flush()
	return result.String()
}
