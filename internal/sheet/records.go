package sheet

import (
	"errors"
	"io"
	"strings"
	"unicode"
)

// record is one row of the file, whatever it holds.
type record struct {
	number int
	cells  []string
	// comment is set for a line that begins with #. It has cells all the same,
	// since it may be the header.
	comment bool
}

func (r record) filled() int {
	n := 0
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (r record) holdsData() bool {
	filled := r.filled()
	// A spreadsheet puts quotes round a comment that holds a separator.
	quotedComment := filled == 1 && strings.HasPrefix(r.cells[0], "# ")
	return filled > 0 && !r.comment && !quotedComment
}

// records splits lines into cells. encoding/csv would not do: it leaves empty
// rows uncounted, and is either strict about every quote or lets one swallow rows.
type records struct {
	pending []string
	// more yields the lines after the pending ones. It may be nil.
	more      func() (string, error)
	separator string
	number    int
}

func (r *records) line() (string, error) {
	if len(r.pending) > 0 {
		line := r.pending[0]
		r.pending = r.pending[1:]
		return line, nil
	}
	if r.more == nil {
		return "", io.EOF
	}
	return r.more()
}

// begin reads the first line of a row.
func (r *records) begin() (record, string, error) {
	r.number++
	line, err := r.line()
	if err == nil && r.number > MaxRows {
		err = overLimit(CauseTooManyRows, MaxRows)
	}
	return record{number: r.number, comment: strings.HasPrefix(trim(line), "#")}, line, err
}

func (r *records) next() (record, error) {
	rec, rest, err := r.begin()
	if err != nil {
		return rec, err
	}
	room := MaxRowBytes - len(rest)
	for more := true; more; {
		var cell string
		if opened, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); ok && !rec.comment {
			if cell, rest, err = r.quoted(opened, &room); err != nil {
				return rec, err
			}
			rest, more = strings.CutPrefix(rest, r.separator)
		} else {
			cell, rest, more = strings.Cut(rest, r.separator)
		}
		rec.cells = append(rec.cells, trim(cell))
	}
	return rec, nil
}

// quoted reads a cell from just after its opening quote, through as many lines
// as it takes. The rest is empty or begins with the separator.
func (r *records) quoted(text string, room *int) (cell, rest string, err error) {
	var b strings.Builder
	for rest = text; ; {
		part, after, found := strings.Cut(rest, `"`)
		b.WriteString(part)
		switch {
		case !found:
			if rest, err = r.continuation(room); err != nil {
				return "", "", err
			}
			b.WriteByte('\n')
		case strings.HasPrefix(after, `"`):
			b.WriteByte('"')
			rest = after[1:]
		default:
			return r.closeQuote(text, b.String(), after)
		}
	}
}

func (r *records) continuation(room *int) (string, error) {
	line, err := r.line()
	if *room -= len(line) + 1; errors.Is(err, io.EOF) || *room < 0 {
		return "", &Error{Row: r.number, Cause: CauseUnclosedQuote}
	}
	return line, err
}

// closeQuote ends a quoted cell. If words follow the quote, as in `"Best" pages`,
// the quotes were part of the text, provided that they enclose no separator.
func (r *records) closeQuote(text, content, after string) (cell, rest string, err error) {
	words, _, _ := strings.Cut(after, r.separator)
	rest = after[len(words):]
	switch {
	case trim(words) == "":
		return content, rest, nil
	case strings.ContainsAny(content, r.separator+"\n"):
		return "", "", &Error{Row: r.number, Cause: CauseUnclosedQuote}
	default:
		return `"` + strings.TrimSuffix(text, rest), rest, nil
	}
}

// trim drops white space, and the invisible characters that come with pasted text.
func trim(cell string) string {
	return strings.TrimFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200b' || r == '\u200e' || r == '\ufeff'
	})
}
