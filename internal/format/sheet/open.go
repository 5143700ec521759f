package sheet

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
)

// Choice is what a person settled about a file. The zero value leaves all to the package.
type Choice struct {
	// Sheet names a workbook's sheet.
	Sheet string
	// Mapping, if not nil, gives each column's position from 0, whatever the
	// header says. A column whose Name it lacks is absent.
	Mapping map[string]int
	// HeaderRow, if not nil, is the header's row number, or 0 if there is no header.
	HeaderRow *int
}

// Layout is how a file is read, for a person to check.
type Layout struct {
	// Sheets are a workbook's visible sheets, and Sheet is the one that is read.
	Sheets []string
	Sheet  string
	// HeaderRow is 0 if there is no header.
	HeaderRow int
	// Headings has one for each position in the file, "" where there is none.
	Headings []string
	// Samples has the first filled cell of data at each position, shortened.
	Samples []string
	Mapping map[string]int
}

// table is a text file or a sheet whose start has been read.
type table struct {
	sheets []string
	sheet  string
	sample sample
	layout layout
	// source yields every row from the first.
	source func() (record, error)
	// count refuses too many rows, where that can be known beforehand.
	count func() error
}

// Open is [OpenAs] with the zero Choice.
func Open(r io.Reader, columns []Column) (*Reader, error) { return OpenAs(r, columns, Choice{}) }

// OpenAs finds a file's layout, and checks its limits if r can seek.
func OpenAs(r io.Reader, columns []Column, c Choice) (_ *Reader, err error) {
	reader := &Reader{}
	if reader.table, err = openTable(r, newWanted(columns), c, &reader.scratch); err == nil {
		err = reader.table.count()
	}
	if err != nil {
		_ = reader.Close() // Nothing that it holds is wanted.
		return nil, err
	}
	return reader, nil
}

// Inspect reads only as much as the layout takes. If it refuses the file for
// something that a Choice can mend, it gives the best Layout with the [*Error].
func Inspect(r io.Reader, columns []Column, c Choice) (Layout, error) {
	var scratch scratch
	found, err := openTable(r, newWanted(columns), c, &scratch)
	_ = scratch.close() // Nothing that it holds is wanted.
	return found.describe(), err
}

func openTable(r io.Reader, columns wanted, c Choice, scratch *scratch) (table, error) {
	whole := sectionOf(r)
	if knownSize(r, whole) > MaxBytes {
		return table{}, overLimit(CauseTooLarge, MaxBytes/megabyte)
	}
	buffered := bufio.NewReaderSize(&capped{r: r}, headBytes)
	start, err := buffered.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return table{}, fmt.Errorf("read the file: %w", err)
	}
	compound := hasPrefix(start, "\xd0\xcf\x11\xe0")
	if !compound && !hasPrefix(start, "PK\x03\x04", "PK\x05\x06") {
		if err := refuseOtherFormats(start); err != nil {
			return table{}, err
		}
		return textTable(newLines(buffered, start), whole, columns, c)
	}
	if whole == nil {
		if whole, err = scratch.spool(buffered); err != nil {
			return table{}, err
		}
	}
	if compound {
		return table{}, refuseCompoundFile(whole)
	}
	book, err := openWorkbook(whole, scratch)
	if err != nil {
		return table{}, err
	}
	return book.table(columns, c)
}

func (t table) describe() Layout {
	header := t.layout.header
	data := t.sample.below(header.number)
	l := Layout{
		Sheets: t.sheets, Sheet: t.sheet, HeaderRow: header.number,
		Mapping: maps.Clone(t.layout.positions),
	}
	for i := range max(header.width(), widthOf(data)) {
		var first string
		for j := 0; j < len(data) && first == ""; j++ {
			first = t.layout.cell(data[j], i)
		}
		l.Headings, l.Samples = append(l.Headings, header.at(i)), append(l.Samples, excerpt(first))
	}
	return l
}
