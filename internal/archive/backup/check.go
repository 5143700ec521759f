package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/store"
)

// reading is one backup, open to be checked or restored. It is never written to.
type reading struct {
	Watcher
	// dir is the backup's own folder, and files the one that it shares.
	dir, files string
	// lock is nil where the folder has none that can be taken, as a copy of it may not.
	lock     *os.File
	manifest manifest
	report   Report
}

// open takes the newest backup of a folder, or else the one whose own folder is named.
func open(dir string, w Watcher) (_ *reading, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	parent := folder(dir)
	_, err = os.Stat(parent.path(manifestFile))
	isNamed := err == nil
	if isNamed {
		parent = folder(filepath.Dir(dir))
	}
	r := &reading{Watcher: w, dir: dir, files: parent.path(filesDir)}
	if r.lock, err = parent.lock(os.O_RDONLY, unix.LOCK_SH); errors.Is(err, errBusy) {
		return nil, err
	}
	if err := r.read(isNamed); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *reading) read(isNamed bool) (err error) {
	if !isNamed {
		paths, err := folder(r.dir).backups()
		if len(paths) == 0 {
			return cmp.Or(err, errors.New("it holds no finished backup"))
		}
		r.dir = paths[0]
	}
	if r.manifest, err = readManifest(r.dir); err != nil {
		return err
	}
	r.report = Report{Folder: r.dir, TakenAt: r.manifest.TakenAt, Known: r.manifest.Known}
	if _, err := r.manifest.Schema.Compare(); err != nil {
		return fmt.Errorf("%w: upgrade waadmin", err)
	}
	return nil
}

func (r *reading) close() { _ = r.lock.Close() }

func (r *reading) path(name string) string { return filepath.Join(r.dir, name) }

// Check reads all of a backup, and fails unless it is whole. It needs no database.
func Check(ctx context.Context, dir string, w Watcher) (_ Report, err error) {
	defer fault.Wrap(&err, "check %s", dir)
	r, err := open(dir, w)
	if err != nil {
		return Report{}, err
	}
	defer r.close()
	err = r.check(ctx, func(entry) error { return nil })
	return r.report, err
}

// check names every bad file before it fails, and shows each entry to visit.
func (r *reading) check(ctx context.Context, visit func(entry) error) error {
	total := r.manifest.Known.Bytes
	for _, p := range r.manifest.Parts {
		total += p.Size
	}
	m, stop := r.count(Checking, total)
	defer stop()
	for name, p := range r.manifest.Parts {
		if err := match(ctx, r.path(name), store.Sum{Size: p.Size, SHA256: p.SHA256}, m); err != nil {
			return fmt.Errorf("%s: %w", r.path(name), plain(err))
		}
	}
	bad := 0
	err := eachEntry(r.path(listFile), func(e entry) error {
		return m.over(e.Size, func() error {
			if e.LeftOut {
				r.report.LeftOut.add(e.Size)
			} else if err := match(ctx, r.copyOf(e), e.sum(), m); err != nil && ctx.Err() == nil {
				r.Warn("%s: %v", e.Name, plain(err))
				bad++
			}
			return cmp.Or(ctx.Err(), visit(e))
		})
	})
	if err == nil && bad > 0 {
		return fmt.Errorf("files that are missing or damaged in the backup: %d", bad)
	}
	return err
}

func (r *reading) copyOf(e entry) string { return filepath.Join(r.files, filepath.Base(e.Name)) }

func plain(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it is missing")
	}
	return err
}
