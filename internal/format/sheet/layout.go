package sheet

import (
	"cmp"
	"slices"
	"strconv"
)

// layout is where the header and the wanted columns lie.
type layout struct {
	// separator is empty for a workbook.
	separator string
	list      bool
	// header is the zero record if there is none.
	header record
	// titleEnd is the last row of a title above a table that has no header.
	titleEnd  int
	positions map[string]int
	// key is the position of the first required column.
	key int
	// width is how many cells a row of text may have.
	width int
	// addresses are the positions where a hyperlink yields its target.
	addresses []int
	// dates are the columns that hold dates, by name.
	dates map[string]order
}

// arrange lays a sample out. With a refusal it gives its best try.
func arrange(s sample, columns wanted, c Choice) (layout, error) {
	l := layout{separator: s.separator, list: s.list, dates: map[string]order{}}
	if !s.cut && !slices.ContainsFunc(s.rows, record.holdsData) {
		if _, rank := s.namedHeader(columns); rank == nil {
			return l, &Error{Cause: CauseEmpty}
		}
	}
	var headerErr, mappingErr error
	l.header, headerErr = s.findHeader(columns, c)
	if c.Mapping != nil {
		l.positions = chosenPositions(columns, c.Mapping)
	} else {
		mappingErr = l.findColumns(s, columns)
	}
	l.key, l.width = l.positions[columns.key], l.findWidth(s, c)
	for _, column := range columns.all {
		i, ok := l.positions[column.Name]
		if ok && column.Address {
			l.addresses = append(l.addresses, i)
		}
		if ok && column.Date {
			l.dates[column.Name] = orderOf(s.below(l.header.number), i)
		}
	}
	if err := cmp.Or(headerErr, mappingErr); err != nil {
		return l, err
	}
	if name := missing(columns.all, l.positions); name != "" {
		return l, &Error{Row: l.header.number, Cause: CauseMissingColumn, Detail: name}
	}
	if c.HeaderRow != nil {
		return l, nil
	}
	if l.header.number == 0 {
		l.titleEnd = s.titleEnd()
	}
	return l, l.checkAbove(s)
}

func (s sample) findHeader(columns wanted, c Choice) (record, error) {
	if c.HeaderRow == nil {
		if header, rank := s.namedHeader(columns); rank != nil {
			return header, nil
		}
		return s.unnamedHeader(columns), nil
	}
	for _, row := range s.rows {
		if row.number == *c.HeaderRow {
			return row, nil
		}
	}
	if *c.HeaderRow != 0 {
		return record{}, &Error{Cause: CauseNoSuchHeader, Detail: strconv.Itoa(*c.HeaderRow)}
	}
	return record{}, nil
}

func chosenPositions(columns wanted, mapping map[string]int) map[string]int {
	positions := map[string]int{}
	for _, column := range columns.all {
		if i, ok := mapping[column.Name]; ok && i >= 0 && i < MaxColumns {
			positions[column.Name] = i
		}
	}
	return positions
}

func (l *layout) findColumns(s sample, columns wanted) (err error) {
	l.positions, err = s.mapHeader(l.header, columns)
	if _, named := l.positions[columns.address]; err == nil && !named && columns.address != "" {
		err = l.guessAddress(s, columns)
	}
	if len(l.positions) == 0 && widthOf(s.below(0)) <= 1 {
		l.positions[columns.key] = 0
	}
	return err
}

// findWidth goes by the header. Without one, a row with more commas than most
// has probably one in a title, unless a person has seen the columns.
func (l layout) findWidth(s sample, c Choice) int {
	data := s.below(l.header.number)
	width := len(l.header.cells)
	switch {
	case width > 1 && c.Mapping == nil || len(data) == 0:
		return width
	case width > 1:
		for _, i := range l.positions {
			width = max(width, i+1)
		}
		return width
	}
	lengths := make([]int, len(data))
	for i, row := range data {
		lengths[i] = len(row.cells)
	}
	slices.Sort(lengths)
	if l.separator == "," && c.Mapping == nil {
		return lengths[len(lengths)/2]
	}
	return lengths[len(lengths)-1]
}
