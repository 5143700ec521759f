package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// maxToken allows for a text of MaxRowBytes in which every character is escaped.
const maxToken = 8 * MaxRowBytes

// tags yields the tags of an XML part, without their namespaces, which is all
// that tells strict OOXML from the usual kind. Unlike encoding/xml it allocates
// nothing for a tag, and bounds the size of one.
type tags struct {
	r *bufio.Reader
	// text is what stood before the tag, still escaped.
	text, tag, name, attrs []byte
	closing, selfClosing   bool
	depth                  int
	err                    error
}

func newTags(r io.Reader) *tags { return &tags{r: bufio.NewReaderSize(r, 64<<10)} }

func (t *tags) opens(name string) bool  { return !t.closing && string(t.name) == name }
func (t *tags) closes(name string) bool { return t.closing && string(t.name) == name }

// within moves to the next tag, unless that closes the element of this name.
func (t *tags) within(name string) bool { return t.next() && !t.closes(name) }

// next moves to the next tag. It takes <a/> for <a></a>.
func (t *tags) next() bool {
	t.text = t.text[:0]
	if t.selfClosing {
		t.selfClosing, t.closing = false, true
		t.depth--
		return true
	}
	for t.readUntil('<', &t.text) {
		t.text = t.text[:len(t.text)-1]
		if !t.readTag() {
			break
		}
		if data, ok := bytes.CutPrefix(t.tag, []byte("![CDATA[")); ok {
			data = bytes.TrimSuffix(data, []byte("]]>"))
			t.text = append(t.text, bytes.ReplaceAll(data, []byte("&"), []byte("&amp;"))...)
		} else if t.tag[0] != '!' && t.tag[0] != '?' {
			t.split()
			return true
		}
	}
	return false
}

func (t *tags) readUntil(end byte, into *[]byte) bool {
	for t.err == nil {
		part, err := t.r.ReadSlice(end)
		*into = append(*into, part...)
		switch {
		case len(*into) > maxToken:
			t.err = overLimit(CauseRowTooLong, MaxRowBytes/megabyte)
		case err == nil:
			return true
		case errors.Is(err, io.EOF) && t.depth == 0:
			return false
		case !errors.Is(err, bufio.ErrBufferFull):
			t.err = asDamage(err)
		}
	}
	return false
}

// readTag reads past any > that stands in a value, a comment or a CDATA section.
func (t *tags) readTag() bool {
	t.tag = t.tag[:0]
	var quote byte
	for seen := 0; t.readUntil('>', &t.tag); seen = len(t.tag) {
		switch {
		case t.tag[0] != '!':
			if quote = openQuote(quote, t.tag[seen:]); quote == 0 {
				return true
			}
		case hasPrefix(t.tag, "!--") && !bytes.HasSuffix(t.tag, []byte("-->")):
		case hasPrefix(t.tag, "![CDATA[") && !bytes.HasSuffix(t.tag, []byte("]]>")):
		default:
			return true
		}
	}
	return false
}

// openQuote is the quotation mark that is open after text, or 0.
func openQuote(quote byte, text []byte) byte {
	for _, b := range text {
		if b == quote {
			quote = 0
		} else if quote == 0 && (b == '"' || b == '\'') {
			quote = b
		}
	}
	return quote
}

func (t *tags) split() {
	var body []byte
	body, t.closing = bytes.CutPrefix(t.tag[:len(t.tag)-1], []byte("/"))
	body, t.selfClosing = bytes.CutSuffix(body, []byte("/"))
	start, end := 0, 0
	for ; end < len(body) && body[end] > ' '; end++ {
		if body[end] == ':' {
			start = end + 1
		}
	}
	t.name, t.attrs = body[start:end], body[end:]
	if t.closing {
		t.depth--
	} else {
		t.depth++
	}
}

// rawAttr is an attribute's value, still escaped, and good until the next tag.
func (t *tags) rawAttr(name string) []byte {
	for rest := t.attrs; ; {
		key, after, _ := bytes.Cut(rest, []byte("="))
		if after = bytes.TrimSpace(after); len(after) == 0 {
			return nil
		}
		var value []byte
		value, rest, _ = bytes.Cut(after[1:], after[:1])
		key = bytes.TrimSpace(key)
		if string(key[bytes.IndexByte(key, ':')+1:]) == name && !hasPrefix(key, "xmlns:") {
			return value
		}
	}
}

func (t *tags) attr(name string) string { return unescapeXML(t.rawAttr(name)) }

func (t *tags) flag(name string) bool {
	value := t.rawAttr(name)
	return string(value) == "1" || string(value) == "true"
}
