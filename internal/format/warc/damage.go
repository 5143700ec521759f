package warc

import (
	"errors"
	"fmt"
	"io"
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
	ErrExpansion    = errors.New("the content unpacks to more than the limit")
	ErrSegmented    = errors.New("the record goes on in further segments, which are not joined")
	ErrNoDate       = errors.New("the record's date is not valid")
	ErrNoTarget     = errors.New("the record names no URL")
	ErrRestUnread   = errors.New("the rest of the file is not read")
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

// LeavesReadable reports whether, after such damage, what the record does hold is as it was
// written.
func LeavesReadable(damage error) bool {
	return errors.Is(damage, ErrCutShort) || errors.Is(damage, ErrWrongLength) ||
		errors.Is(damage, ErrSharedMember) || errors.Is(damage, ErrSegmented)
}

// unexpected is for an error met where the content may not end.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	}
	return err
}
