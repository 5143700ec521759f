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

	"github.com/waadmin/waadmin/internal/system/disk"
)

// OpenSuffix ends the name of a file that is still being written.
const OpenSuffix = ".open"

// Writer writes one WARC 1.1 file, each record as a gzip member of its own.
// The file gets its final name only when it is whole and on the disk.
type Writer struct {
	path   string
	file   *os.File
	buffer *bufio.Writer
	size   int64
}

// UniqueName is a file's name without its ending. It holds the prefix, the time
// and 60 random bits, so that it never repeats.
func UniqueName(prefix string, at time.Time) string {
	return fmt.Sprintf("%s-%s-%s", strings.Map(nameRune, prefix),
		at.UTC().Format("20060102150405"), strings.ToLower(rand.Text()[:12]))
}

// NewWriter starts a file in dir, under a UniqueName, with a warcinfo record.
func NewWriter(dir, prefix string, at time.Time, info ...Field) (*Writer, error) {
	name := UniqueName(prefix, at) + ".warc.gz"
	path := filepath.Join(dir, name)
	file, err := os.OpenFile(path+OpenSuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return nil, fmt.Errorf("start a WARC file: %w", err)
	}
	w := &Writer{path: path, file: file, buffer: bufio.NewWriterSize(file, 256<<10)}
	if err := WriteInfo(w, name, at, info...); err != nil {
		return nil, errors.Join(fmt.Errorf("start a WARC file: %w", err), w.Abandon())
	}
	return w, nil
}

func nameRune(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' {
		return r
	}
	return '-'
}

// Write appends the bytes that an Encoder made. After an error every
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
		err = disk.SyncDir(filepath.Dir(w.path))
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

// WriteInfo writes the warcinfo record that a file starts with.
func WriteInfo(w io.Writer, filename string, at time.Time, info ...Field) error {
	block := appendFields(nil, append([]Field{{"format", "WARC File Format 1.1"}}, info...))
	return new(Encoder).writeRecord(w, newRecord{
		kind: "warcinfo",
		id:   recordID(),
		at:   at,
		fields: []Field{
			{"WARC-Filename", filename},
			{"Content-Type", fieldsType},
		},
		block: section(block),
	})
}
