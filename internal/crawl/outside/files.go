package outside

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// WriteFile makes a file, and syncs it. It leaves none that is not whole.
func WriteFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(file, 256<<10)
	if err = errors.Join(write(buffer), buffer.Flush(), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// ReadWhole visits a file's records from an offset on, and gives the offset after the last
// that was whole. What visit returns is called once that is known of its record.
func ReadWhole(path string, from int64, visit func(*warc.Record) func()) (end int64, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return from, err
	}
	defer file.Close()
	records := warc.NewReader(io.NewSectionReader(file, from, math.MaxInt64-from), path, from)
	defer records.Release()
	for end = from; ; {
		record, err := records.Next()
		if err != nil {
			return end, unlessContent(err)
		}
		offset, isWhole := record.Offset, visit(record)
		length, err := records.Finish()
		if err != nil || length == 0 {
			return end, unlessContent(err)
		}
		if end = offset + length; isWhole != nil {
			isWhole()
		}
	}
}

// unlessContent passes only an error that says nothing of a file's content.
func unlessContent(err error) error {
	if _, failed := errors.AsType[*fs.PathError](err); failed {
		return err
	}
	return nil
}
