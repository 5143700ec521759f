package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/disk"
)

const (
	incoming = ".incoming-"
	// abandonedAfter is when an unfinished copy that nobody writes to is a crash's.
	abandonedAfter = 24 * time.Hour
)

// Folder stores files in one directory.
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

func (f *Folder) String() string { return f.dir }

// Put links a finished copy to its name: unlike a rename, a link never replaces a file.
func (f *Folder) Put(ctx context.Context, file Sum, content io.Reader) error {
	err := Holds(ctx, f, file)
	if errors.Is(err, fs.ErrNotExist) {
		err = f.write(ctx, file, content, os.Link)
	}
	if errors.Is(err, fs.ErrExist) {
		err = Holds(ctx, f, file)
	}
	if err != nil {
		return err
	}
	// Also for a file that was there: whoever linked it may have died before syncing.
	return disk.SyncDir(f.dir)
}

// Replace renames a finished copy over the file.
func (f *Folder) Replace(ctx context.Context, file Sum, content io.Reader) error {
	if err := f.write(ctx, file, content, os.Rename); err != nil {
		return err
	}
	return disk.SyncDir(f.dir)
}

func (f *Folder) write(
	ctx context.Context, file Sum, content io.Reader, name func(from, to string) error,
) error {
	if !isStorable(file.Name) {
		return ErrName
	}
	temp, err := os.CreateTemp(f.dir, incoming)
	if err != nil {
		return err
	}
	defer discard(temp.Name())
	_, err = io.Copy(temp, vouch(ctx, file, content))
	if err := errors.Join(err, temp.Chmod(0o440), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return name(temp.Name(), filepath.Join(f.dir, file.Name))
}

// Open reads a part of a file.
func (f *Folder) Open(_ context.Context, name string, part Span) (*Content, error) {
	if !isStorable(name) {
		return nil, fs.ErrNotExist
	}
	return OpenPath(filepath.Join(f.dir, name), part)
}

// ErrNotFile is for a path that names a folder, a pipe or a device.
var ErrNotFile = errors.New("not an ordinary file")

// OpenPath reads a part of a file that lies outside any store.
func OpenPath(path string, part Span) (*Content, error) {
	// Opening a pipe would otherwise wait for its writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = ErrNotFile
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	part = part.within(info.Size())
	return &Content{io.NewSectionReader(file, part.Offset, part.Length), file}, nil
}

// List also clears away the unfinished copies that crashes have left.
func (f *Folder) List(ctx context.Context) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		dir, err := os.Open(f.dir)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		defer dir.Close()
		for err == nil {
			var found []fs.FileInfo
			found, err = dir.Readdir(1000)
			for _, info := range found {
				if f.sift(info) && !yield(Entry{info.Name(), info.ModTime()}, nil) {
					return
				}
			}
			err = cmp.Or(err, ctx.Err())
		}
		if !errors.Is(err, io.EOF) {
			yield(Entry{}, err)
		}
	}
}

// sift reports whether a directory's entry is a file of the store.
func (f *Folder) sift(info fs.FileInfo) bool {
	if strings.HasPrefix(info.Name(), incoming) && time.Since(info.ModTime()) > abandonedAfter {
		discard(filepath.Join(f.dir, info.Name()))
	}
	return info.Name() != "lost+found" && !strings.HasPrefix(info.Name(), ".")
}

// discard removes a temporary name. One that stays does no harm.
func discard(path string) { _ = os.Remove(path) }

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
