package dublincore

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// xmlAsTable gives Dublin Core XML as a table with a row for each record, and nil for any
// other file.
func xmlAsTable(start []byte, file io.Reader) func(io.Writer) error {
	// UTF-16 has a zero beside each ASCII letter.
	if !bytes.HasPrefix(bytes.TrimLeft(start, "\x00\t\r\n \ufeff\ufffd"), []byte("<")) {
		return nil
	}
	return func(w io.Writer) error {
		headings := postgres.Map(metadata.Elements(), func(e metadata.Element) string {
			return string(e)
		})
		table, err := sheet.NewWriter(w, append([]string{urlColumn}, headings...), sheet.WriteOptions{
			Format: sheet.CSV,
		})
		if err != nil {
			return err
		}
		for statements, err := range metadata.ReadDC(file) {
			if err != nil {
				return refusal(err)
			}
			if err := table.Write(cellsOf(statements)); err != nil {
				return err
			}
		}
		return table.Close()
	}
}

func refusal(err error) error {
	if bad, ok := errors.AsType[*metadata.XMLError](err); ok {
		return &sheet.Error{Cause: sheet.Cause("xml_" + bad.Cause), Detail: strconv.Itoa(bad.Line)}
	}
	return err
}

// cellsOf takes the first identifier that is a site's address for the resource's.
func cellsOf(list metadata.Statements) []string {
	cells := []string{""}
	for _, s := range slices.Concat(list.Values(metadata.Identifier), list.Values(metadata.Source)) {
		if _, err := weburl.Parse(s.Text); err == nil && !ownAddress.MatchString(s.Text) {
			cells[0] = cmp.Or(cells[0], s.Text)
		}
	}
	for _, e := range metadata.Elements() {
		values := list.Values(e)
		for i := range values {
			// A tag that names no language would stay behind as text.
			values[i].Lang = fault.Invalid{}.Language("", values[i].Lang)
		}
		cells = append(cells, writeCell(values))
	}
	return cells
}
