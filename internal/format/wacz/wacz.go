// Package wacz reads, checks and writes WACZ packages. Nothing is unpacked to disk.
package wacz

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

const (
	// MaxEntries limits the files in a package.
	MaxEntries = 10_000
	// A package may unpack to this much, and so many bytes more for each of its own.
	freeExpansion, expansionRatio = 50e6, 50
	maxDirectorySize              = 8 << 20
)

// The causes for which a package is refused.
var (
	ErrBroken     = errors.New("a ZIP file that is damaged or cut off")
	ErrEmpty      = errors.New("a ZIP file, but with no files under archive/")
	ErrEntries    = fmt.Errorf("a ZIP file with more than %d entries", MaxEntries)
	ErrExpansion  = fmt.Errorf("a ZIP file that unpacks to over %d times its size", expansionRatio)
	ErrEntryName  = errors.New("an entry's name leads out of its folder, or comes twice")
	ErrNoManifest = errors.New("the package has no readable datapackage.json")
	ErrUnlisted   = errors.New("datapackage.json states no hash for an entry")
	ErrAbsent     = errors.New("datapackage.json lists an entry that is absent")
	ErrHash       = errors.New("an entry does not match its hash")
)

// Part is a WARC or ARC file: one of a package, or one that stands alone.
type Part struct {
	// Name is the entry's, or empty for a file that stands alone.
	Name    string
	Content io.Reader
	// Offset is where the part starts in the file. It is -1 for a part that the
	// ZIP file compresses, whose records cannot be opened by their offsets.
	Offset int64
}

// Label names the part, such as "site.wacz/archive/data.warc.gz".
func (p Part) Label(file string) string { return strings.TrimSuffix(file+"/"+p.Name, "/") }

// Walk calls visit for each archive file in a package or, if the file is none, for
// the file itself. It stops at the first error.
func Walk(file *io.SectionReader, visit func(Part) error) error {
	if !isZIP(file) {
		return visit(Part{Content: io.NewSectionReader(file, 0, file.Size())})
	}
	entries, err := openEntries(file)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if isArchive(entry) {
			if err := visitEntry(file, entry, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func isZIP(file io.ReaderAt) bool {
	start := make([]byte, 4)
	_, _ = file.ReadAt(start, 0) // Whoever reads on meets the failure.
	return string(start) == "PK\x03\x04"
}

func isArchive(entry *zip.File) bool {
	folder, name := path.Split(entry.Name)
	return strings.HasPrefix(folder, "archive/") && name != "" && name[0] != '.'
}

func visitEntry(file *io.SectionReader, entry *zip.File, visit func(Part) error) error {
	offset, err := entry.DataOffset()
	if err != nil {
		return broken(entry.Name, err)
	}
	if entry.Method == zip.Store {
		content := io.NewSectionReader(file, offset, int64(entry.CompressedSize64))
		return visit(Part{entry.Name, content, offset})
	}
	content, err := entry.Open()
	if err != nil {
		return broken(entry.Name, err)
	}
	defer content.Close()
	return visit(Part{entry.Name, content, -1})
}

func broken(name string, cause error) error {
	return &EntryError{name, fmt.Errorf("%w (%w)", ErrBroken, cause)}
}

// EntryError is a refusal that one entry is the cause of.
type EntryError struct {
	Entry string
	Err   error
}

func (e *EntryError) Error() string { return fmt.Sprintf("%.200q: %v", e.Entry, e.Err) }

func (e *EntryError) Unwrap() error { return e.Err }
