package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"
)

// maxDirectory bounds the list of an archive's files, which is held in memory.
const maxDirectory = 4 << 20

// parts are the files in a workbook's ZIP archive, by their names in lower case.
type parts map[string]*zip.File

// openParts goes by the declared sizes. The actual ones cannot be larger:
// archive/zip fails a part at the first byte past its declared size.
func openParts(file *io.SectionReader) (parts, error) {
	rationed := &rationedReader{ReaderAt: file, left: maxDirectory}
	archive, err := zip.NewReader(rationed, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, asDamage(err)
	}
	rationed.lifted = true
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	found, room := parts{}, uint64(MaxUnpackedBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return nil, overLimit(CauseUnpacksTooLarge, MaxUnpackedBytes/megabyte)
		}
		room -= part.UncompressedSize64
		found[partName("", part.Name)] = part
	}
	return found, nil
}

type rationedReader struct {
	io.ReaderAt
	left   int
	lifted bool
}

func (r *rationedReader) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= len(p); r.left < 0 && !r.lifted {
		return 0, &Error{Cause: CauseWorkbook}
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// partName resolves a target against the part that names it.
func partName(from, target string) string {
	target = strings.ToLower(strings.ReplaceAll(target, `\`, "/"))
	if !strings.HasPrefix(target, "/") {
		target = path.Join(path.Dir(from), target)
	}
	return path.Clean("/" + target)
}

func (p parts) open(name string) (*tags, error) {
	if p[name] == nil {
		return nil, &Error{Cause: CauseDamaged}
	}
	part, err := p[name].Open()
	if err != nil {
		return nil, asDamage(err)
	}
	return newTags(part), nil
}

// walk visits each tag of a part.
func (p parts) walk(name string, visit func(*tags) error) error {
	t, err := p.open(name)
	if err != nil {
		return err
	}
	for t.next() {
		if err := visit(t); err != nil {
			return err
		}
	}
	return t.err
}

// relations visits what a part refers to. The kind is the last word of the type.
func (p parts) relations(name string, visit func(id, kind, target string) error) error {
	list := path.Join(path.Dir(name), "_rels", strings.TrimPrefix(path.Base(name), "/")+".rels")
	if p[list] == nil {
		return nil
	}
	return p.walk(list, func(t *tags) error {
		if !t.opens("Relationship") {
			return nil
		}
		kind := t.rawAttr("Type")
		kind = kind[bytes.LastIndexByte(kind, '/')+1:]
		return visit(t.attr("Id"), string(kind), t.attr("Target"))
	})
}

// asDamage blames the workbook for an error, unless the disk is at fault.
func asDamage(err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op == "read" {
		return fmt.Errorf("read the file: %w", err)
	}
	return &Error{Cause: CauseDamaged}
}

// refuseCompoundFile tells the two things that come in Office's old container.
// The list of its streams lies near one end.
func refuseCompoundFile(file *io.SectionReader) error {
	const (
		window    = 1 << 20
		encrypted = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k"
	)
	for _, offset := range []int64{0, max(0, file.Size()-window)} {
		end, err := io.ReadAll(io.NewSectionReader(file, offset, window))
		if err != nil {
			return fmt.Errorf("read the file: %w", err)
		}
		if bytes.Contains(end, []byte(encrypted)) {
			return &Error{Cause: CauseEncrypted}
		}
	}
	return &Error{Cause: CauseOldWorkbook}
}
