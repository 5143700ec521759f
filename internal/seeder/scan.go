package seeder

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

var (
	errCutShort = errors.New("the file ends too early")
	errEncoding = errors.New("the text is neither UTF-8 nor UTF-16 with a byte order mark")
)

// scanner walks through JSON. Unlike encoding/json it never holds a whole
// string, and one of Seeder's may have 500 MB.
type scanner struct{ *bufio.Reader }

func (s scanner) next() (byte, error) {
	b, err := s.ReadByte()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutShort
	}
	return b, err
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }

// peek gives the next byte that is no white space.
func (s scanner) peek() (byte, error) {
	for {
		b, err := s.next()
		if err != nil {
			return 0, err
		}
		if !isSpace(b) {
			return b, s.UnreadByte()
		}
	}
}

// expect takes one of the marks.
func (s scanner) expect(marks string) (byte, error) {
	b, err := s.peek()
	if err != nil {
		return 0, err
	}
	if strings.IndexByte(marks, b) < 0 {
		found, _ := s.Peek(min(30, s.Buffered()))
		return 0, fmt.Errorf("found %q where JSON has one of %q", found, marks)
	}
	return s.next()
}

// items calls visit before each item between the two brackets.
func (s scanner) items(open, end string, visit func() error) error {
	if _, err := s.expect(open); err != nil {
		return err
	}
	if b, _ := s.peek(); b == end[0] {
		_, err := s.next()
		return err
	}
	for {
		if err := visit(); err != nil {
			return err
		}
		if b, err := s.expect("," + end); err != nil || b != ',' {
			return err
		}
	}
}

// members calls visit before each value of an object.
func (s scanner) members(visit func(name string) error) error {
	const longestName = 1000
	return s.items("{", "}", func() error {
		var name string
		raw, _, err := s.value(longestName)
		if err != nil {
			return err
		}
		if json.Unmarshal(raw, &name) != nil {
			return fmt.Errorf("found %.30q where JSON has a name", raw)
		}
		if _, err := s.expect(":"); err != nil {
			return err
		}
		return visit(name)
	})
}

// value passes over one value, and gives it without white space if it has at most limit bytes.
func (s scanner) value(limit int) (raw []byte, fits bool, _ error) {
	depth, size, quoted, escaped := 0, 0, false, false
	for {
		b, err := s.next()
		switch {
		case err != nil:
			return nil, false, err
		case quoted:
			quoted, escaped = escaped || b != '"', !escaped && b == '\\'
		case isSpace(b) && (depth > 0 || size == 0):
			continue
		case depth == 0 && (isSpace(b) || strings.IndexByte(",:]}", b) >= 0):
			return raw, size <= limit, s.UnreadByte()
		case b == '"':
			quoted = true
		case b == '[' || b == '{':
			depth++
		case b == ']' || b == '}':
			depth--
		}
		if size++; size <= limit {
			raw = append(raw, b)
		}
	}
}

// longestWord is far beyond any address. A longer word is cut there.
const longestWord = 1 << 16

// words splits a string at white space, as Seeder does. A null has none.
func (s scanner) words(visit func(string) error) error {
	if b, err := s.peek(); err != nil || b != '"' {
		raw, _, err := s.value(len("null") + 1)
		if err == nil && string(raw) != "null" {
			return errors.New("a list of addresses must be one string, with an address on each line")
		}
		return err
	}
	_, err := s.next()
	var word []byte
	var b byte
	for escaped := false; err == nil; escaped = !escaped && b == '\\' {
		switch b, err = s.next(); {
		case err != nil:
		case !escaped && b == '"':
			return visitWords(word, visit)
		case !escaped && isSpace(b):
			word, err = word[:0], visitWords(word, visit)
		case escaped && (b == 'n' || b == 'r' || b == 't'):
			word, err = word[:0], visitWords(bytes.TrimSuffix(word, []byte{'\\'}), visit)
		case len(word) < longestWord:
			word = append(word, b)
		}
	}
	return err
}

func visitWords(raw []byte, visit func(string) error) error {
	text := string(raw)
	switch {
	case len(raw) >= longestWord-1:
		return visit(text)
	case !utf8.Valid(raw):
		return errEncoding
	case strings.Contains(text, `\`):
		if err := json.Unmarshal([]byte(`"`+text+`"`), &text); err != nil {
			return err
		}
	}
	for word := range strings.FieldsSeq(text) {
		if err := visit(word); err != nil {
			return err
		}
	}
	return nil
}
