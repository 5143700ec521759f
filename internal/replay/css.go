package replay

import (
	"bufio"
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// cssRewriter copies a style sheet, and rewrites the addresses in url(),
// @import and image-set(). It holds no more than one address in memory.
type cssRewriter struct {
	copier
	links linker

	word     []byte // The name that ends at the current byte, in lower case.
	atRule   string // The at-rule, such as "@import", that the next value belongs to.
	imageSet int    // The depth of brackets within an image-set().
}

func rewriteCSS(out *bufio.Writer, in *bufio.Reader, links linker) error {
	r := cssRewriter{copier: copier{in: in, out: out}, links: links}
	for r.err == nil {
		r.step(r.copyByte())
	}
	return ignoreEOF(r.err)
}

// rewriteStyle is for a style element or attribute.
func (l linker) rewriteStyle(css string) string {
	return rewriteText(css, func(out *bufio.Writer, in *bufio.Reader) error {
		return rewriteCSS(out, in, l)
	})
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
