package imports

import (
	"bufio"
	"io"
	"sync"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

// Converter tells a file that is no table by its start. It gives the function
// that writes it as CSV, or nil for a file that is read as it is.
type Converter func(start []byte, file io.Reader) func(io.Writer) error

// table gives the file as a table, and the function that ends its reading.
func (k Kind) table(file io.Reader) (_ io.Reader, stop func()) {
	if k.Convert == nil {
		return file, func() {}
	}
	start, file := peek(file)
	write := k.Convert(start, &io.LimitedReader{R: file, N: sheet.MaxBytes})
	if write == nil {
		return file, func() {}
	}
	converted, w := io.Pipe()
	var writing sync.WaitGroup
	writing.Go(func() { w.CloseWithError(write(w)) })
	return converted, func() {
		converted.CloseWithError(io.ErrClosedPipe)
		writing.Wait()
	}
}

// peek leaves a file that can seek as it is, since a workbook is read best so.
// An error comes again when the file is read.
func peek(file io.Reader) (start []byte, whole io.Reader) {
	start = make([]byte, 512)
	if at, ok := file.(io.ReaderAt); ok {
		if n, _ := at.ReadAt(start, 0); n > 0 {
			return start[:n], file
		}
	}
	buffered := bufio.NewReader(file)
	start, _ = buffered.Peek(len(start))
	return start, buffered
}
