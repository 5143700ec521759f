package metadata

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxDepth = 32
	// maxBytes limits a token, and the Dublin Core elements of a record together.
	maxBytes = 1 << 20
)

var (
	errLongToken     = errors.New("a tag or a text is longer than 1 MB")
	declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)["']`)
)

// tokens reads XML within limits, and without entities.
type tokens struct {
	decoder *xml.Decoder
	input   *meter
	depth   int
}

func newTokens(r io.Reader) (*tokens, error) {
	raw := bufio.NewReader(r)
	start, err := raw.Peek(1024)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("read Dublin Core XML: %w", err)
	}
	charset, err := sniff(start)
	if err != nil {
		return nil, err
	}
	text := transform.NewReader(raw, unicode.BOMOverride(charset.NewDecoder()))
	t := &tokens{input: &meter{Reader: bufio.NewReader(text)}}
	t.decoder = xml.NewDecoder(t.input)
	t.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) {
		return decoded, nil
	}
	return t, nil
}

// sniff finds the encoding of a file that has no byte order mark.
func sniff(start []byte) (encoding.Encoding, error) {
	declared := declaredEncoding.FindSubmatch(start)
	switch {
	case bytes.HasPrefix(start, []byte("<\x00")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), nil
	case bytes.HasPrefix(start, []byte("\x00<")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), nil
	case declared == nil:
		return encoding.Nop, nil
	}
	charset, err := htmlindex.Get(string(declared[1]))
	if err != nil || charset == encoding.Replacement {
		return nil, newXMLError(1, Encoding, fmt.Sprintf("unknown encoding %q", declared[1]))
	}
	// A declaration that could be read byte by byte is not in UTF-16, whatever it says.
	// Bad UTF-8 must reach the decoder as it is, to be refused there.
	if name, _ := htmlindex.Name(charset); strings.HasPrefix(name, "utf-") {
		return encoding.Nop, nil
	}
	return charset, nil
}

// next gives the next token, or io.EOF after the last.
func (t *tokens) next() (xml.Token, error) {
	t.input.left = maxBytes
	token, err := t.decoder.Token()
	switch {
	case t.input.err != nil:
		return nil, fmt.Errorf("read Dublin Core XML: %w", t.input.err)
	case t.input.left < 0:
		return nil, newXMLError(t.line(), RecordTooLong, errLongToken.Error())
	case errors.Is(err, io.EOF):
		return nil, io.EOF
	case err != nil:
		return nil, explain(t.line(), err)
	}
	return token, t.check(token)
}

func (t *tokens) check(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		if t.depth++; t.depth > maxDepth {
			return newXMLError(t.line(), TooDeep, "elements are nested more than 32 deep")
		}
	case xml.EndElement:
		t.depth--
	case xml.Directive:
		if bytes.HasPrefix(token, []byte("ENTITY")) || bytes.Contains(token, []byte("<!ENTITY")) {
			return newXMLError(t.line(), Entities, "the file declares entities")
		}
	}
	return nil
}

func (t *tokens) line() int {
	line, _ := t.decoder.InputPos()
	return line
}

// meter stops the decoder, which reads by the byte, before a token fills the memory.
type meter struct {
	*bufio.Reader
	left int
	// err is a failure to read, which is no fault of the file.
	err error
}

func (m *meter) ReadByte() (byte, error) {
	if m.left--; m.left < 0 {
		return 0, errLongToken
	}
	c, err := m.Reader.ReadByte()
	if err != nil && !errors.Is(err, io.EOF) {
		m.err = err
	}
	return c, err
}
