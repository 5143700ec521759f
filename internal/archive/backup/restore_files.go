package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/waadmin/waadmin/internal/system/store"
)

// checkFiles checks the backup, and that the store is empty or this archive's own.
func (r *restoring) checkFiles(ctx context.Context) (err error) {
	if r.store, err = store.Look(r.Store); err != nil {
		return err
	}
	here, _ := os.Stat(r.Store)
	if there, _ := os.Stat(r.files); os.SameFile(here, there) {
		return errors.New("the backup's own folder cannot be the store")
	}
	var stored int64
	for _, err := range r.store.List(ctx) {
		if err == nil {
			stored++
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	err = r.check(ctx, func(e entry) error {
		if stored == 0 {
			return nil
		}
		return r.findStored(ctx, e)
	})
	switch more := stored - r.present; {
	case err != nil:
		return err
	case more > 0 && r.present == 0:
		return fmt.Errorf("%s holds files, and none of this archive's: name another with --store",
			r.store)
	case more > 0:
		r.Warn("files in the store that the backup does not know: %d; `waadmin reindex` takes them in",
			more)
	}
	return nil
}

func (r *restoring) findStored(ctx context.Context, e entry) error {
	switch err := store.Holds(ctx, r.store, e.sum()); {
	case err == nil:
		r.present++
	case errors.Is(err, store.ErrNameTaken):
		return fmt.Errorf("%s has other content as %s, and nothing is overwritten: move that away",
			r.store, e.Name)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	return nil
}

func (r *restoring) copyFiles(ctx context.Context) (err error) {
	if r.store, err = store.Open(r.Store); err != nil {
		return err
	}
	m, stop := r.count(Copying, r.manifest.Known.Bytes)
	defer stop()
	return eachEntry(r.path(listFile), func(e entry) error {
		return cmp.Or(m.over(e.Size, func() error { return r.place(ctx, e, m) }), ctx.Err())
	})
}

// place leaves a file in place if it is still sound there, and else puts it into the store.
func (r *restoring) place(ctx context.Context, e entry, m *meter) error {
	if e.inPlace() && e.LeftOut {
		if _, err := os.Stat(string(e.Path)); err != nil {
			r.Warn("%s is neither in its place nor in the backup", e.Path)
		}
		return nil
	}
	if e.inPlace() {
		if match(ctx, string(e.Path), e.sum(), m) == nil {
			return nil
		}
		fmt.Fprintf(&r.moves, "UPDATE archive_files SET path = '' WHERE id = %d;\n", e.ID)
	}
	if r.present > 0 { // The check has read those that are there.
		if content, err := r.store.Open(ctx, e.Name, store.Span{Length: 1}); err == nil {
			return content.Close()
		}
	}
	if e.LeftOut {
		r.Warn("%s was lost before the backup was taken", e.Name)
		return nil
	}
	content, err := store.OpenPath(r.copyOf(e), store.Span{})
	if err != nil {
		return err
	}
	defer content.Close()
	if err := r.store.Put(ctx, e.sum(), io.TeeReader(content, m)); err != nil {
		return fmt.Errorf("store %s: %w", e.Name, err)
	}
	r.report.Copied.add(e.Size)
	return nil
}
