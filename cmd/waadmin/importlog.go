package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/views/texts"
)

type rejectedRow struct {
	Row    int    `json:"row"`
	Reason string `json:"reason"`
}

// importLog follows an import: it shows progress and warnings, and keeps the rejected rows.
type importLog struct {
	con      console
	locale   texts.Locale
	columns  []sheet.Column
	rows     int
	rejected []rejectedRow
	// reasons holds each text once, since a bad file repeats a few many times.
	reasons map[string]string

	// path names the file for rejected rows, or is empty.
	path  string
	file  *os.File
	table *imports.Rejects
}

func newImportLog(con console, columns []sheet.Column, path string) *importLog {
	return &importLog{
		con:      con,
		columns:  columns,
		locale:   english(),
		rejected: []rejectedRow{},
		reasons:  map[string]string{},
		path:     path,
	}
}

func (l *importLog) watch(layout sheet.Layout, rows []imports.Row) error {
	if l.rows == 0 {
		l.nameLeftOut(layout)
	}
	for _, row := range rows {
		if row.Outcome == imports.Rejected {
			reason, _ := l.once(row.Problems)
			l.rejected = append(l.rejected, rejectedRow{row.Number, reason})
		} else if warning, first := l.once(row.Warnings); first && warning != "" {
			l.con.status("")
			fmt.Fprintf(l.con.err, "waadmin: from row %d on, %s\n", row.Number, warning)
		}
	}
	l.rows += len(rows)
	l.con.status(fmt.Sprint(l.rows, " rows read"))
	if l.path == "" {
		return nil
	}
	if l.file == nil {
		if err := l.open(layout); err != nil {
			return err
		}
	}
	return l.table.Write(rows)
}

func (l *importLog) nameLeftOut(layout sheet.Layout) {
	read := slices.Collect(maps.Values(layout.Mapping))
	for i, sample := range layout.Samples {
		if sample != "" && !slices.Contains(read, i) {
			name := cmp.Or(layout.Headings[i], sample)
			fmt.Fprintf(l.con.err, "waadmin: column %d %q is left out (see --columns)\n", i+1, name)
		}
	}
}

func (l *importLog) once(problems fault.Invalid) (text string, first bool) {
	text = l.locale.Problems(problems)
	if kept, seen := l.reasons[text]; seen {
		return kept, false
	}
	l.reasons[text] = text
	return text, true
}

// open writes beside the target, which may be the very list that is being read.
func (l *importLog) open(layout sheet.Layout) (err error) {
	o := sheet.WriteOptions{Format: sheet.CSV}
	if strings.EqualFold(filepath.Ext(l.path), ".xlsx") {
		o.Format = sheet.XLSX
	}
	if l.file, err = os.Create(l.path + ".part"); err != nil {
		return fmt.Errorf("--rejected: %w", err)
	}
	l.table, err = imports.NewRejects(l.file, l.columns, layout, o, l.locale.Problems)
	return err
}

// close keeps the file of rejected rows only if the import went through.
func (l *importLog) close(failure error) error {
	if l.table == nil {
		return failure
	}
	if err := errors.Join(failure, l.table.Close(), l.file.Close()); err != nil {
		return errors.Join(err, os.Remove(l.file.Name()))
	}
	return os.Rename(l.file.Name(), l.path)
}
