package wacz

import (
	"archive/zip"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// openEntries reads the ZIP file's directory, and holds it to the limits.
func openEntries(file *io.SectionReader) ([]*zip.File, error) {
	directory := &rationed{ReaderAt: file, left: maxDirectorySize}
	reader, err := zip.NewReader(directory, file.Size())
	switch {
	case directory.failure != nil:
		return nil, directory.failure
	case reader == nil:
		return nil, fmt.Errorf("%w (%w)", ErrBroken, err)
	case len(reader.File) > MaxEntries:
		return nil, ErrEntries
	case !slices.ContainsFunc(reader.File, isArchive):
		return nil, ErrEmpty
	}
	directory.left = math.MaxInt64
	// archive/zip holds each entry to the size that it states.
	room, seen := freeExpansion+expansionRatio*uint64(file.Size()), map[string]bool{}
	for _, entry := range reader.File {
		if !filepath.IsLocal(strings.ReplaceAll(entry.Name, `\`, "/")) || seen[entry.Name] {
			return nil, &EntryError{entry.Name, ErrEntryName}
		}
		size := max(entry.UncompressedSize64, entry.CompressedSize64)
		if size > room {
			return nil, ErrExpansion
		}
		room, seen[entry.Name] = room-size, true
	}
	return reader.File, nil
}

// rationed ends the reading of a directory that would fill the memory.
type rationed struct {
	io.ReaderAt
	left    int64
	failure error
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		r.failure = ErrEntries
		return 0, r.failure
	}
	return r.ReaderAt.ReadAt(p, offset)
}
