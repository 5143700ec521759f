package warc

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// WriterSuffix ends the name of a file that is still being written.
const WriterSuffix = ".open"

// WriterField is a named value in a record's header or in a warcinfo record.
type WriterField struct{ Name, Value string }

// Writer writes one WARC 1.1 file, each record as a gzip member of its own.
// The file gets its final name only when it is whole and on the disk.
type Writer struct {
	path   string
	file   *os.File
	buffer *bufio.Writer
	size   int64
}

// NewWriter starts a file in dir with a warcinfo record. The file's name holds
// the prefix, the time and 60 random bits, so that it never repeats.
func NewWriter(dir, prefix string, at time.Time, info ...WriterField) (*Writer, error) {
	name := fmt.Sprintf("%s-%s-%s.warc.gz", strings.Map(writeNameRune, prefix),
		at.UTC().Format("20060102150405"), strings.ToLower(rand.Text()[:12]))
	path := filepath.Join(dir, name)
	file, err := os.OpenFile(path+WriterSuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return nil, fmt.Errorf("start a WARC file: %w", err)
	}
	w := &Writer{path: path, file: file, buffer: bufio.NewWriterSize(file, 256<<10)}
	if err := writeInfo(w, name, at, info); err != nil {
		return nil, errors.Join(fmt.Errorf("start a WARC file: %w", err), w.Abandon())
	}
	return w, nil
}

func writeNameRune(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' {
		return r
	}
	return '-'
}

// Write appends the bytes that a WriterEncoder made. After an error every
// further call fails, Finish too, so a torn file is never taken for whole.
func (w *Writer) Write(records []byte) (int, error) {
	n, err := w.buffer.Write(records)
	w.size += int64(n)
	return n, err
}

// Size is the length of the file so far.
func (w *Writer) Size() int64 { return w.size }

// Finish syncs and closes the file, and returns its path.
func (w *Writer) Finish() (string, error) {
	err := errors.Join(w.buffer.Flush(), w.file.Sync(), w.file.Close())
	if err == nil {
		err = os.Rename(w.file.Name(), w.path)
	}
	if err == nil {
		err = writeFolderToDisk(filepath.Dir(w.path))
	}
	if err != nil {
		return "", fmt.Errorf("finish a WARC file: %w", err)
	}
	return w.path, nil
}

// Abandon closes and removes a file that will not be finished.
func (w *Writer) Abandon() error {
	return errors.Join(w.file.Close(), os.Remove(w.file.Name()))
}

func writeFolderToDisk(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func writeInfo(w io.Writer, filename string, at time.Time, info []WriterField) error {
	block := writeFields(append([]WriterField{{"format", "WARC File Format 1.1"}}, info...))
	return new(WriterEncoder).writeRecord(w, writerRecord{
		kind: "warcinfo",
		id:   writeID(),
		at:   at,
		fields: []WriterField{
			{"WARC-Filename", filename},
			{"Content-Type", "application/warc-fields"},
		},
		block: io.NewSectionReader(strings.NewReader(block), 0, int64(len(block))),
	})
}
