package native

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
)

// The kinds of entry. An entry is its kind, its length and its content.
const (
	entryAdded  = 'a' // holds a task
	entryClosed = 'c' // holds a task's key

	entryHeadSize = 1 + 4
	maxEntrySize  = 128 << 10
)

// journal notes what has happened to the frontier since the last batch. Each
// part is a gzip member, so parts can be joined.
type journal struct {
	*workFiles
	// entries counts those of all parts.
	entries int64
	err     error

	file   *os.File
	buffer *bufio.Writer
	zip    *gzip.Writer
}

func (j *journal) add(t *task) { j.write(entryAdded, t.encode()) }

func (j *journal) close(t *task) { j.write(entryClosed, binary.BigEndian.AppendUint64(nil, t.key)) }

func (j *journal) write(kind byte, content []byte) {
	if j.start(); j.err == nil {
		j.entries++
		entry := binary.BigEndian.AppendUint32([]byte{kind}, uint32(len(content)))
		_, j.err = j.zip.Write(append(entry, content...))
	}
}

func (j *journal) start() {
	if j.file != nil || j.err != nil {
		return
	}
	if j.file, j.err = j.create(".journal"); j.err == nil {
		j.buffer = bufio.NewWriterSize(j.file, 64<<10)
		j.zip, j.err = gzip.NewWriterLevel(j.buffer, gzip.BestSpeed)
	}
}

// finish ends a part, and returns its path.
func (j *journal) finish() (string, error) {
	if j.start(); j.err != nil {
		return "", fmt.Errorf("write the journal: %w", j.err)
	}
	file := j.file
	j.file = nil
	if err := errors.Join(j.zip.Close(), j.buffer.Flush(), file.Close()); err != nil {
		return "", fmt.Errorf("finish the journal: %w", err)
	}
	return file.Name(), nil
}

func (j *journal) abandon() error {
	if j.file == nil {
		return nil
	}
	return j.file.Close()
}

var errOtherJournal = errors.New("it does not match the checkpoint")

// readJournal visits each entry, and insists on their number.
func readJournal(from io.Reader, entries int64, visit func(kind byte, content []byte)) error {
	if from == nil {
		return errOtherJournal
	}
	zip, err := gzip.NewReader(from)
	if err != nil {
		return err
	}
	in, buffer := bufio.NewReader(zip), make([]byte, maxEntrySize)
	for range entries {
		kind, content, err := readEntry(in, buffer)
		if errors.Is(err, io.EOF) {
			return errOtherJournal
		} else if err != nil {
			return err
		}
		visit(kind, content)
	}
	// This also has the last part's checksum checked.
	if _, err := in.ReadByte(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errOtherJournal)
	}
	return nil
}

func readEntry(in io.Reader, buffer []byte) (kind byte, content []byte, err error) {
	if _, err := io.ReadFull(in, buffer[:entryHeadSize]); err != nil {
		return 0, nil, err
	}
	kind, size := buffer[0], binary.BigEndian.Uint32(buffer[1:])
	if size < 8 || size > maxEntrySize || kind == entryAdded && size < taskHeadSize {
		return 0, nil, errBadTask
	}
	_, err = io.ReadFull(in, buffer[:size])
	return kind, buffer[:size], err
}
