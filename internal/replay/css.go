package replay

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// cssRewriter copies a style sheet, and rewrites the addresses in url(),
// @import and image-set(). It holds no more than one address in memory.
type cssRewriter struct {
	in    *bufio.Reader
	out   *bufio.Writer
	links linker
	err   error // The first of reading or writing, or io.EOF.

	word     []byte // The name that ends at the current byte, in lower case.
	atRule   string // The at-rule, such as "@import", that the next value belongs to.
	imageSet int    // The depth of brackets within an image-set().
}

func rewriteCSS(out *bufio.Writer, in *bufio.Reader, links linker) error {
	r := cssRewriter{in: in, out: out, links: links}
	for r.err == nil {
		r.step(r.copyByte())
	}
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// rewriteStyle is for a style element or attribute.
func (l linker) rewriteStyle(css string) string {
	var result strings.Builder
	out := bufio.NewWriterSize(&result, len(css))
	// Neither a string nor a builder fails.
	_ = rewriteCSS(out, bufio.NewReaderSize(strings.NewReader(css), len(css)), l)
	_ = out.Flush()
	return result.String()
}

func (r *cssRewriter) step(c byte) {
	if lower := c | 0x20; 'a' <= lower && lower <= 'z' || c == '-' || c == '@' {
		const longestKeyword = len("-webkit-image-set")
		if len(r.word) <= longestKeyword {
			r.word = append(r.word, lowerASCII(c))
		}
		return
	}
	word := string(r.word)
	r.word = r.word[:0]
	if strings.HasPrefix(word, "@") {
		r.atRule = word
	}
	switch {
	case c == ';' || c == '{':
		r.atRule = ""
	case c == '\\':
		r.copyByte()
	case c == '/' && r.peek() == '*':
		r.copyComment()
	case c == '"' || c == '\'':
		r.copyValue(c, r.atRule == "@import" || r.imageSet == 1)
	case c == '(' && word == "url":
		r.copyURL()
	case c == '(' && (r.imageSet > 0 || strings.HasSuffix(word, "image-set")):
		r.imageSet++
	case c == ')' && r.imageSet > 0:
		r.imageSet--
	}
}

func (r *cssRewriter) copyComment() {
	r.copyByte()
	for r.err == nil {
		if r.copyByte() == '*' && r.peek() == '/' {
			r.copyByte()
			return
		}
	}
}

func (r *cssRewriter) copyURL() {
	for isSpace(r.peek()) {
		r.copyByte()
	}
	if quote := r.peek(); quote == '"' || quote == '\'' {
		r.copyValue(r.copyByte(), true)
		if r.imageSet > 0 {
			r.imageSet++ // The closing bracket is still to come.
		}
		return
	}
	r.copyValue(')', true)
}

// copyValue copies up to and with end. A line end also ends a string.
func (r *cssRewriter) copyValue(end byte, isLink bool) {
	var value []byte
	c, escaped := r.readByte(), false
	for ; r.err == nil && (escaped || c != end && (c != '\n' || end == ')')); c = r.readByte() {
		escaped = !escaped && c == '\\'
		if value = append(value, c); len(value) > weburl.MaxLength { // Such as inline data.
			r.write(string(value))
			value, isLink = value[:0], false
		}
	}
	text := string(value)
	switch {
	case !isLink || c != end || r.atRule == "@namespace": // A namespace is only a name.
	case r.atRule == "@import":
		text = r.links.rewriteCSSValue(text, Stylesheet)
	default:
		text = r.links.rewriteCSSValue(text, Image)
	}
	r.atRule = ""
	if r.err == nil {
		text += string([]byte{c})
	}
	r.write(text)
}

// peek, readByte and copyByte give zero after an error.
func (r *cssRewriter) peek() byte {
	c := r.readByte()
	if r.err == nil {
		r.err = r.in.UnreadByte()
	}
	return c
}

func (r *cssRewriter) readByte() (c byte) {
	if r.err == nil {
		c, r.err = r.in.ReadByte()
	}
	return c
}

func (r *cssRewriter) copyByte() byte {
	c := r.readByte()
	if r.err == nil {
		r.err = r.out.WriteByte(c)
	}
	return c
}

func (r *cssRewriter) write(text string) {
	if _, err := r.out.WriteString(text); err != nil {
		r.err = err
	}
}
