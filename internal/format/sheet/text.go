package sheet

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unicode"
)

const anySeparator = "\t;,"

// textTable lays out a text file. whole is nil if the file can be read only once.
func textTable(lines *lines, whole *io.SectionReader, columns wanted, c Choice) (table, error) {
	head, err := lines.head()
	if err != nil {
		return table{}, err
	}
	separators, mostLines := anySeparator, MaxRows
	if declared, ok := declaredSeparator(head); ok {
		// A spreadsheet does not show this line, so it is no row.
		separators, head, mostLines = declared, head[1:], MaxRows+1
	}
	s, doubt := splitHead(head, separators, columns, c)
	records := &records{pending: head, more: lines.next, separator: s.separator}
	found := table{sample: s, count: func() error { return countLines(whole, mostLines) }}
	found.layout, err = arrange(s, columns, c)
	records.titleRows = max(found.layout.header.number, s.firstAddress-1)
	if found.source = records.next; s.list {
		found.source = records.nextItem
	}
	return found, cmp.Or(doubt, err)
}

// declaredSeparator reads the sep= line with which a file tells Excel its separator.
func declaredSeparator(head []line) (string, bool) {
	if len(head) == 0 {
		return "", false
	}
	value, ok := strings.CutPrefix(strings.ToLower(strings.Trim(head[0].text, "\ufeff\" ")), "sep=")
	if !ok || value == "" || !strings.ContainsAny(value[:1], anySeparator+"|") {
		return "", false
	}
	return value[:1], strings.Trim(value[1:], anySeparator) == ""
}

// splitHead tries each separator on the first lines. It takes the one that gives
// the best header, or else the one that splits most rows, or else none.
func splitHead(head []line, separators string, columns wanted, c Choice) (sample, error) {
	var best sample
	var bestRank, bestSplit []int
	var header record
	for _, separator := range strings.Split(separators, "") {
		rows, err := firstRows((&records{pending: head, separator: separator}).next)
		s := newSample(rows, separator)
		s.cut = err != nil
		named, rank := s.namedHeader(columns)
		plain, doubtful := s.splitRows()
		split := []int{plain, len(doubtful)}
		if cmp.Or(slices.Compare(rank, bestRank), slices.Compare(split, bestSplit)) > 0 {
			best, bestRank, bestSplit, header = s, rank, split, named
		}
	}
	if c.HeaderRow != nil && *c.HeaderRow != header.number {
		header = record{}
	}
	if len(header.cells) > 1 {
		return best, nil
	}
	if header.number == 0 {
		if table, doubt := best.isTable(c); table {
			return best, doubt
		}
	}
	return asList(head, best.separator), nil
}

func asList(head []line, separator string) sample {
	items := records{pending: head, separator: separator, titleRows: MaxRows}
	rows, err := firstRows(items.nextItem)
	s := newSample(rows, separator)
	s.list, s.cut = true, err != nil
	return s
}

// splitRows counts the rows that plainly have several cells, and returns those
// that may as well be one address with the separator in it.
func (s sample) splitRows() (plain int, doubtful []record) {
	for _, row := range s.below(s.firstAddress - 1) {
		first, rest := row.cells[0], s.separator+strings.Join(row.cells[1:], s.separator)
		switch {
		case row.filled() < 2:
		case !row.quoted && continuesAddress(first, rest) && !isName(row.cells[1]):
			doubtful = append(doubtful, row)
		default:
			plain++
		}
	}
	return plain, doubtful
}

func isName(cell string) bool {
	return strings.IndexFunc(cell, unicode.IsUpper) == 0 &&
		!strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })
}

// isTable judges a text in which no row names a column.
func (s sample) isTable(c Choice) (bool, error) {
	plain, doubtful := s.splitRows()
	data := len(s.below(s.firstAddress - 1))
	most := (plain+len(doubtful))*2 > data
	switch {
	case plain > 0:
		return most || s.separator != "," && len(doubtful) == 0 && s.firstAddress > 0, nil
	case s.unnamedHeader(wanted{}).filled() > 1 && s.evenlySplit():
		return true, nil
	case !most || data == 1:
		return false, nil
	case c.Mapping != nil:
		for _, position := range c.Mapping {
			if position > 0 {
				return true, nil
			}
		}
		return false, nil
	}
	text := excerpt(strings.Join(doubtful[0].cells, s.separator))
	return true, &Error{Row: doubtful[0].number, Cause: CauseListOrTable, Detail: text}
}

// evenlySplit reports whether every row has the same number of cells.
func (s sample) evenlySplit() bool {
	data := s.below(0)
	return !slices.ContainsFunc(data, func(row record) bool {
		return len(row.cells) != len(data[0].cells)
	})
}
