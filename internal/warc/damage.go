package warc

import (
	"errors"
	"fmt"
)

// ErrNotArchive is the error for a file that does not start with a record.
var ErrNotArchive = errors.New("not a WARC or ARC file")

// The causes of damage, beside those of the gzip package.
var (
	ErrCutShort     = errors.New("the record is cut short")
	ErrWrongLength  = errors.New("the record does not end where its length says")
	ErrNoLength     = errors.New("the record states no valid length")
	ErrNoRecord     = errors.New("no record starts here")
	ErrHeaderSize   = errors.New("the header is over 1 MiB")
	ErrSharedMember = errors.New("records share a gzip member, so they cannot be opened by offset")
)

// DamageError is a fault in a file's content, as opposed to a failure to read
// the file. Reading may go on after it.
type DamageError struct {
	File   string
	Offset int64 // Of the record, or of its gzip member.
	Err    error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s: offset %d: %v", e.File, e.Offset, e.Err)
}

func (e *DamageError) Unwrap() error { return e.Err }
