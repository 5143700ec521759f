package metadata

import (
	"bufio"
	"fmt"
	"io"

	"github.com/waadmin/waadmin/internal/format/marc"
	"github.com/waadmin/waadmin/internal/format/xmlout"
)

// Writer streams a file of many records: a MARCXML collection, a modsCollection,
// or ISO 2709 records one after another.
type Writer struct {
	out    *bufio.Writer
	syntax Syntax
	by     Agency
	// head is written before the first record, gap after each and tail after the last.
	head, gap, tail string
	record          []byte
	err             error
}

// NewWriter starts a file. Dublin Core has no element for many records, so a
// Writer for DC only returns errors.
func NewWriter(w io.Writer, s Syntax, by Agency) *Writer {
	file := &Writer{out: bufio.NewWriterSize(w, 64<<10), syntax: s, by: by}
	switch s {
	case MARCXML:
		file.wrap("collection", marc.Namespace, marc.Schema)
	case MODS:
		file.wrap("modsCollection", modsNamespace, modsSchema)
	case ISO2709:
	default:
		file.err = fmt.Errorf("write records: the syntax %q has no file of many", s)
	}
	return file
}

func (w *Writer) wrap(root, namespace, schema string) {
	w.head = fmt.Sprintf("%s<%s xmlns=%q%s%q>\n",
		xmlout.Declaration, root, namespace, schemaLocation, namespace+" "+schema)
	w.gap, w.tail = "\n", "</"+root+">\n"
}

// Write adds a record to the file.
func (w *Writer) Write(r Record) error {
	if w.err != nil {
		return w.err
	}
	w.record = append(w.syntax.Append(append(w.record[:0], w.head...), r, w.by), w.gap...)
	w.head = ""
	if _, err := w.out.Write(w.record); err != nil {
		return fmt.Errorf("write record %s: %w", r.ID, err)
	}
	return nil
}

// Close ends the file and flushes it. It leaves the underlying writer open.
func (w *Writer) Close() error {
	if w.err != nil {
		return w.err
	}
	_, _ = w.out.WriteString(w.head + w.tail) // Flush repeats the error.
	w.head, w.tail = "", ""
	if err := w.out.Flush(); err != nil {
		return fmt.Errorf("finish the file of records: %w", err)
	}
	return nil
}
