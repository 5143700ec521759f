package sheet

import (
	"io"
	"strings"
)

// records splits lines into cells. encoding/csv would not do: it leaves empty
// rows uncounted, and is either strict about every quote or lets one swallow rows.
type records struct {
	pending []line
	// more yields the lines after the pending ones. It may be nil.
	more      func() (line, error)
	separator string
	number    int
	// titleRows is how many rows stand above the first address of a plain list.
	titleRows int
	// crlfs counts the lines of this row that end in CRLF, and last is its latest line.
	crlfs int
	last  line
}

func (r *records) line() (text string, err error) {
	switch {
	case len(r.pending) > 0:
		r.last, r.pending = r.pending[0], r.pending[1:]
	case r.more == nil:
		return "", io.EOF
	default:
		r.last, err = r.more()
	}
	if r.last.crlf {
		r.crlfs++
	}
	return r.last.text, err
}

// begin reads the first line of a row.
func (r *records) begin() (record, string, error) {
	r.number++
	r.crlfs = 0
	line, err := r.line()
	if err == nil && r.number > MaxRows {
		err = overLimit(CauseTooManyRows, MaxRows)
	}
	// Files joined end to end have byte-order marks inside.
	line = strings.TrimLeft(line, "\ufeff")
	if isFence(line) {
		line = ""
	}
	return record{number: r.number, comment: strings.HasPrefix(trim(line), "#")}, line, err
}

// isFence tells the line that opens or closes a block of code in Markdown.
func isFence(line string) bool {
	line = trim(line)
	return (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) &&
		!strings.ContainsAny(line, anySeparator+".")
}

func (r *records) next() (record, error) {
	rec, line, err := r.begin()
	if err != nil {
		return rec, err
	}
	return r.split(rec, line)
}

func (r *records) split(rec record, rest string) (record, error) {
	room := MaxRowBytes - len(rest)
	rec.quoted = strings.HasPrefix(rest, `"`)
	var first string
	for more := true; more; {
		var raw string
		if opened, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); ok && !rec.comment {
			var err error
			if raw, rest, err = r.quoted(opened, &room); err != nil {
				return rec, err
			}
			rest, more = strings.CutPrefix(rest, r.separator)
		} else {
			raw, rest, more = cutCell(rest, r.separator)
		}
		if len(rec.cells) == 0 {
			first = trim(raw)
		}
		rec.add(raw)
	}
	// A spreadsheet puts quotes round a comment that holds a separator.
	rec.comment = rec.comment || strings.HasPrefix(first, "# ") && rec.filled() == 1
	rec.ownBreaks = r.crlfs == 1 && r.last.crlf
	return rec, nil
}

// cutCell ends a cell at the next separator that is not inside a hyperlink.
func cutCell(text, separator string) (raw, rest string, more bool) {
	_, afterLink, _ := cutHyperlink(text)
	end, rest, more := strings.Cut(afterLink, separator)
	return text[:len(text)-len(afterLink)+len(end)], rest, more
}

func (r *record) add(raw string) {
	if link, rest, ok := cutHyperlink(trim(raw)); ok && rest == "" {
		r.link(len(r.cells), link.target)
		r.cells = append(r.cells, link.text)
		return
	}
	r.cells = append(r.cells, unguard(raw, len(r.cells) == 0))
}
