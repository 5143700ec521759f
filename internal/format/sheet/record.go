package sheet

import (
	"slices"
	"strings"
	"unicode"
)

// record is one row of the file, whatever it holds.
type record struct {
	number int
	cells  []string
	// targets has the hyperlinks, each at its cell's position. It may be shorter.
	targets []string
	// comment is set for a row that begins with #. It has cells all the same,
	// since it may be the header.
	comment bool
	// quoted is set if the first cell is marked as text.
	quoted bool
	// ownBreaks is set if the line breaks in the cells are LF and the row's is CRLF.
	// Excel writes them so, and a stray quote does not.
	ownBreaks bool
	// uncalculated lists the positions of formulas that have no result.
	uncalculated []int
}

func (r record) at(position int) string {
	if position < 0 || position >= len(r.cells) {
		return ""
	}
	return r.cells[position]
}

// address is the cell as a column of addresses reads it.
func (r record) address(position int) string {
	if position >= 0 && position < len(r.targets) && r.targets[position] != "" {
		return addressOf(r.at(position), r.targets[position])
	}
	return r.at(position)
}

func (r *record) link(position int, target string) {
	for len(r.targets) <= position {
		r.targets = append(r.targets, "")
	}
	r.targets[position] = target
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

// width leaves out the empty cells at the end.
func (r record) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// size is the bytes of text in the row.
func (r record) size() (size int) {
	for _, cell := range r.cells {
		size += len(cell)
	}
	for _, target := range r.targets {
		size += len(target)
	}
	return size
}

func (r record) holdsData() bool { return !r.comment && r.width() > 0 }

// repeats reports whether r is the header again, as where two files were joined.
func (r record) repeats(header record) bool {
	return r.quoted == header.quoted && slices.Equal(r.cells, header.cells)
}

// trim drops white space, and the invisible characters that come with pasted text.
func trim(cell string) string { return strings.TrimFunc(cell, isBlank) }

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\u200e' || r == '\ufeff'
}
