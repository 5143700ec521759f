package sheet

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
)

// headRows is how many filled rows are searched for the header.
const headRows = 50

// layout is how a file's rows are split, and where the wanted columns lie.
type layout struct {
	separator string
	// header is the zero record in a plain list.
	header    record
	positions map[string]int
	// key is the position of the first required column.
	key int
	// twice is a column that the header has more than once.
	twice string
	above []record
}

func (l layout) isList() bool { return len(l.header.cells) <= 1 }

// findLayout tries each separator on the first rows, and takes the row that
// names most columns for the header.
func findLayout(head []string, separators string, columns []Column) (layout, error) {
	known := namesOf(columns)
	var best layout
	empty, table := true, false
	for _, separator := range strings.Split(separators, "") {
		rows, err := firstRows(head, separator)
		for i, row := range rows {
			candidate := known.asHeader(row, separator)
			candidate.above = rows[:i]
			if candidate.beats(best, columns) {
				best = candidate
			}
		}
		empty = empty && err == nil && !slices.ContainsFunc(rows, record.holdsData)
		table = table || isTable(rows)
	}
	switch {
	case len(best.positions) > 0 && (!best.header.comment || best.missing(columns) == ""):
		best.key = best.positions[firstRequired(columns)]
		return best, best.checkHeader(columns)
	case empty:
		return layout{}, &Error{Cause: CauseEmpty}
	default:
		return plainList(columns, table)
	}
}

// firstRows returns the filled rows up to the first that cannot be split.
func firstRows(head []string, separator string) (rows []record, err error) {
	records := records{pending: head, separator: separator}
	for data := 0; data < headRows; {
		rec, err := records.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return rows, err
		}
		if rec.holdsData() {
			data++
		}
		if rec.filled() > 0 {
			rows = append(rows, rec)
		}
	}
	return rows, nil
}

// beats reports whether l is the likelier header.
func (l layout) beats(other layout, columns []Column) bool {
	rank := func(l layout) []int {
		complete := 0
		if len(l.positions) > 0 && l.missing(columns) == "" {
			complete = 2
			if l.header.comment {
				complete = 1
			}
		}
		return []int{complete, len(l.positions), -l.header.number, len(l.header.cells)}
	}
	return slices.Compare(rank(l), rank(other)) > 0
}

// isTable reports whether most rows have several cells. A lone row proves nothing.
func isTable(rows []record) bool {
	var data, split int
	for _, row := range rows {
		if row.holdsData() {
			data++
			if row.filled() > 1 {
				split++
			}
		}
	}
	return split > 1 && split > data/2
}

func plainList(columns []Column, table bool) (layout, error) {
	name := firstRequired(columns)
	if table {
		return layout{}, &Error{Cause: CauseMissingColumn, Detail: name}
	}
	return layout{positions: map[string]int{name: 0}}, nil
}

// firstRequired falls back on the first column if none is required.
func firstRequired(columns []Column) string {
	if len(columns) == 0 {
		return ""
	}
	return cmp.Or(layout{}.missing(columns), columns[0].Name)
}
