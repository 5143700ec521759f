package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/sheet"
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
	rows     int
	rejected []rejectedRow
	// reasons holds each text once, since a bad file repeats a few many times.
	reasons map[string]string

	// path names the file for rejected rows, or is empty.
	path  string
	file  *os.File
	table *imports.Rejects
}

func newImportLog(con console, path string) *importLog {
	return &importLog{
		con:      con,
		locale:   english(),
		rejected: []rejectedRow{},
		reasons:  map[string]string{},
		path:     path,
	}
}

func (l *importLog) watch(layout sheet.Layout, rows []imports.Row) error {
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

func (l *importLog) once(problems fault.Invalid) (text string, first bool) {
	text = l.locale.Problems(problems)
	if kept, seen := l.reasons[text]; seen {
		return kept, false
	}
	l.reasons[text] = text
	return text, true
}

// open replaces no file, since the path may be that of the list itself.
func (l *importLog) open(layout sheet.Layout) (err error) {
	o := sheet.WriteOptions{Format: sheet.CSV}
	if strings.EqualFold(filepath.Ext(l.path), ".xlsx") {
		o.Format = sheet.XLSX
	}
	if l.file, err = os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return fmt.Errorf("--rejected: %w", err)
	}
	l.table, err = imports.NewRejects(l.file, layout, o, l.locale.Problems)
	return err
}

func (l *importLog) close() error {
	if l.table == nil {
		return nil
	}
	return errors.Join(l.table.Close(), l.file.Close())
}
