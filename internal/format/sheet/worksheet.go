package sheet

import (
	"cmp"
	"io"
	"strings"
)

// worksheet yields the rows of one sheet.
type worksheet struct {
	book   *workbook
	tags   *tags
	links  *links
	number int
	// yielded is the bytes of text so far. A shared string counts each time it is used.
	yielded int
}

func (w *workbook) openSheet(part string) (*worksheet, error) {
	links, err := w.readLinks(part)
	if err != nil {
		return nil, err
	}
	tags, err := w.parts.open(part)
	return &worksheet{book: w, tags: tags, links: links}, err
}

// next reads on past the last row, since the checksum comes at the part's end.
func (s *worksheet) next() (record, error) {
	for s.tags.next() {
		if s.tags.opens("row") {
			return s.row()
		}
	}
	return record{}, cmp.Or(s.tags.err, io.EOF)
}

func (s *worksheet) row() (record, error) {
	number, err := rowAfter(s.number, s.tags)
	rec := record{number: number}
	s.number = number
	for position, size := -1, 0; err == nil && s.tags.within("row"); {
		if !s.tags.opens("c") {
			continue
		}
		position++
		if column, _ := cellAt(s.tags.rawAttr("r")); column >= 0 {
			position = column
		}
		var c cell
		switch c, err = s.cell(); {
		case err != nil || c.text == "":
		case position >= MaxColumns:
			err = overLimit(CauseTooManyColumns, MaxColumns)
		case size+len(c.text) > MaxRowBytes:
			err = overLimit(CauseRowTooLong, MaxRowBytes/megabyte)
		default:
			size += len(c.text)
			rec.put(position, c)
		}
	}
	if err := cmp.Or(err, s.tags.err); err != nil {
		return rec, err
	}
	err = s.links.attach(&rec)
	if s.yielded += rec.size(); s.yielded > MaxUnpackedBytes {
		err = overLimit(CauseUnpacksTooLarge, MaxUnpackedBytes/megabyte)
	}
	return rec, err
}

// rowAfter numbers the row whose tag is at hand.
func rowAfter(previous int, t *tags) (int, error) {
	number := wholeNumber(t.rawAttr("r"))
	if number < 0 {
		number = previous + 1
	}
	switch {
	case number > MaxRows:
		return 0, overLimit(CauseTooManyRows, MaxRows)
	case number <= previous:
		return 0, &Error{Cause: CauseDamaged}
	}
	return number, nil
}

// cellAt reads a reference such as B7, and gives -1 for a half that is missing.
func cellAt(ref []byte) (position, row int) {
	for ; len(ref) > 0 && (ref[0] >= 'A' || ref[0] == '$'); ref = ref[1:] {
		if ref[0] != '$' {
			position = min(position*26+int(ref[0]&0x1f), MaxColumns+1)
		}
	}
	return position - 1, wholeNumber(ref)
}

// columnLetters names a position as a spreadsheet does.
func columnLetters(position int) string {
	letter := string(rune('A' + position%26))
	if position < 26 {
		return letter
	}
	return columnLetters(position/26-1) + letter
}

func (r *record) put(position int, c cell) {
	for len(r.cells) <= position {
		r.cells = append(r.cells, "")
	}
	r.cells[position] = c.text
	if c.target != "" {
		r.link(position, c.target)
	}
	if c.uncalculated {
		r.uncalculated = append(r.uncalculated, position)
	}
	if position == 0 {
		r.quoted = c.quoted
		r.comment = strings.HasPrefix(c.text, "#") && !c.quoted && !c.failed
	}
}
