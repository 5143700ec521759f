package archive

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/disk"
	"github.com/waadmin/waadmin/internal/fault"
)

// The causes for which a file is refused.
var (
	ErrNameTaken = errors.New("the archive holds another file of this name")
	ErrName      = errors.New("a stored file's name is printable and does not start with a dot")
)

// No stored name starts with a dot, so an unfinished copy is never taken for one.
const incoming = ".incoming-*"

// Folder stores files in one directory. Several processes may share it.
type Folder struct {
	dir string
}

// OpenFolder makes the directory if it is missing, and proves that files can
// be stored in it.
func OpenFolder(dir string) (_ *Folder, err error) {
	defer fault.Wrap(&err, "cannot keep archive files in %s", dir)
	if err := makeDir(dir); err != nil {
		return nil, err
	}
	probe, err := os.CreateTemp(dir, incoming)
	if err != nil {
		return nil, err
	}
	link := probe.Name() + "-link"
	defer discard(probe.Name())
	defer discard(link)
	if err := probe.Close(); err != nil {
		return nil, err
	}
	if err := os.Link(probe.Name(), link); err != nil {
		return nil, err
	}
	return &Folder{dir: dir}, nil
}

func (f *Folder) put(ctx context.Context, name string, content io.Reader) (File, error) {
	if !isStorable(name) {
		return File{}, ErrName
	}
	temp, err := os.CreateTemp(f.dir, incoming)
	if err != nil {
		return File{}, err
	}
	defer discard(temp.Name())
	file, err := checksum(ctx, name, io.TeeReader(content, temp))
	if err := errors.Join(err, temp.Chmod(0o440), temp.Sync(), temp.Close()); err != nil {
		return File{}, err
	}
	// Unlike a rename, a link never replaces a file.
	err = os.Link(temp.Name(), filepath.Join(f.dir, name))
	if errors.Is(err, fs.ErrExist) {
		err = f.holds(ctx, file)
	}
	if err != nil {
		return File{}, err
	}
	// Also for a file that was there: whoever linked it may have died before syncing.
	if err := disk.SyncDir(f.dir); err != nil {
		return File{}, err
	}
	return file, nil
}

// holds fails unless the stored file of that name has the wanted content.
func (f *Folder) holds(ctx context.Context, want File) error {
	stored, err := f.open(ctx, want.Name)
	if err != nil {
		return err
	}
	defer stored.Close()
	got, err := checksum(ctx, want.Name, stored)
	if err == nil && got != want {
		return ErrNameTaken
	}
	return err
}

func (f *Folder) open(ctx context.Context, name string) (*os.File, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !isStorable(name) {
		return nil, fault.ErrNotFound
	}
	file, err := os.Open(filepath.Join(f.dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.ErrNotFound
	}
	return file, err
}

// discard removes a temporary name. One that stays does no harm.
func discard(path string) { _ = os.Remove(path) }

func isStorable(name string) bool {
	return name != "" && name[0] != '.' && utf8.ValidString(name) &&
		!strings.ContainsAny(name, `/\`) && !strings.ContainsFunc(name, unicode.IsControl)
}

func checksum(ctx context.Context, name string, content io.Reader) (File, error) {
	const bytesBetweenChecks = 4 << 20
	hash := sha256.New()
	var size int64
	for ctx.Err() == nil {
		n, err := io.CopyN(hash, content, bytesBetweenChecks)
		size += n
		if errors.Is(err, io.EOF) {
			return File{Name: name, Size: size, SHA256: hex.EncodeToString(hash.Sum(nil))}, nil
		}
		if err != nil {
			return File{}, err
		}
	}
	return File{}, ctx.Err()
}

// makeDir is os.MkdirAll with every new directory synced into its parent.
func makeDir(dir string) error {
	dir = filepath.Clean(dir)
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeDir(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o750); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return disk.SyncDir(parent)
}
