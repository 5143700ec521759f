package sheet

import (
	"errors"
	"io"
	"maps"
	"slices"
)

// The header is looked for in the first headRows of data, or in as many rows as
// sampleBytes of memory hold.
const (
	headRows    = 50
	sampleBytes = 8 << 20
	stringBytes = 16
)

// sample is the first filled rows of a sheet, or of a text as one separator splits it.
type sample struct {
	rows []record
	// separator is empty for a workbook.
	separator string
	// list is set for a text whose lines are not to be split.
	list bool
	// cut is set if a row that could not be split ended the sample.
	cut bool
	// addresses has the positions that hold mostly addresses, and how plainly they do.
	addresses map[int]evidence
	// firstAddress is the number of the first row with an address there, or 0.
	firstAddress int
}

type evidence int

const (
	linkedWords evidence = iota + 1
	bareHosts
	fullAddresses
)

// firstRows returns the filled rows up to the first that cannot be read.
func firstRows(next func() (record, error)) (rows []record, err error) {
	for data, size := 0, 0; data < headRows && size < sampleBytes; {
		rec, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && rec.width() > MaxColumns && !rec.comment {
			err = overLimit(CauseTooManyColumns, MaxColumns)
		}
		if err != nil {
			return rows, err
		}
		if rec.holdsData() {
			data++
		}
		if rec.width() > 0 {
			rows, size = append(rows, rec), size+rec.size()+len(rec.cells)*stringBytes
		}
	}
	return rows, nil
}

func newSample(rows []record, separator string) sample {
	s := sample{rows: rows, separator: separator, addresses: map[int]evidence{}}
	data := s.below(0)
	counts, most := map[int]int{}, 0
	for i := range widthOf(data) {
		s.addresses[i], counts[i] = evidenceAt(data, i)
		most = max(most, counts[i])
	}
	// A column of notes may be empty but for a link or two.
	maps.DeleteFunc(s.addresses, func(i int, _ evidence) bool { return counts[i]*2 <= most })
	if i := slices.IndexFunc(data, s.holdsAddress); i >= 0 {
		s.firstAddress = data[i].number
	}
	return s
}

// evidenceAt weighs a position. A title and a heading above it do not count against it.
func evidenceAt(rows []record, position int) (_ evidence, count int) {
	var above, others, addresses, shown, full int
	for _, row := range rows {
		switch cell := row.at(position); {
		case cell == "":
		case isWebAddress(cell):
			addresses, shown, full = addresses+1, shown+1, full+1
		case looksLikeAddress(cell):
			addresses, shown = addresses+1, shown+1
		case row.address(position) != cell:
			addresses++
		case addresses == 0:
			above++
		default:
			others++
		}
	}
	const mostAbove = 3
	switch {
	case addresses == 0 || addresses < others+max(0, above-mostAbove):
		return 0, 0
	case full*2 > addresses:
		return fullAddresses, addresses
	case shown*2 > addresses:
		return bareHosts, addresses
	default:
		return linkedWords, addresses
	}
}

// holdsAddress reports whether a row has an address where most rows have one.
func (s sample) holdsAddress(row record) bool {
	for i := range s.addresses {
		if looksLikeAddress(row.address(i)) {
			return true
		}
	}
	return false
}

// below returns the rows of data under the row of that number.
func (s sample) below(number int) []record {
	return slices.DeleteFunc(slices.Clone(s.rows), func(row record) bool {
		return row.number <= number || !row.holdsData()
	})
}

func widthOf(rows []record) (width int) {
	for _, row := range rows {
		width = max(width, row.width())
	}
	return width
}
