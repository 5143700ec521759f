package imports

import (
	"io"
	"slices"
	"strconv"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
)

// Rejects writes rejected rows as a table that can be mended and imported.
type Rejects struct {
	table   *sheet.Writer
	explain func(fault.Invalid) string
}

// NewRejects starts the table. Each column that was read bears a name by which
// it is known, so the mapping need not be corrected a second time.
func NewRejects(
	w io.Writer, columns []sheet.Column, layout sheet.Layout,
	o sheet.WriteOptions, explain func(fault.Invalid) string,
) (*Rejects, error) {
	headings := slices.Clone(layout.Headings)
	for name, position := range layout.Mapping {
		if position < len(headings) && sheet.Named(columns, headings[position]) != name {
			headings[position] = name
		}
	}
	table, err := sheet.NewWriter(
		w, append([]string{"rejected_row", "rejected_because"}, headings...), o,
	)
	return &Rejects{table: table, explain: explain}, err
}

// Write adds those of the rows that were rejected.
func (r *Rejects) Write(rows []Row) error {
	for _, row := range rows {
		if row.Outcome != Rejected {
			continue
		}
		cells := append([]string{strconv.Itoa(row.Number), r.explain(row.Problems)}, row.Cells...)
		if err := r.table.Write(cells); err != nil {
			return err
		}
	}
	return nil
}

// Close ends the table.
func (r *Rejects) Close() error { return r.table.Close() }
