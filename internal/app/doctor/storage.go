package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/system/disk"
	"github.com/waadmin/waadmin/internal/system/store"
)

func (e *exam) stores(ctx context.Context) {
	e.store(ctx, "store", "--store", e.Store, (*archive.Archive).CheckStore)
	if e.SecondStore != "" {
		e.store(ctx, "second store", "--second-store", e.SecondStore, (*archive.Archive).CheckSecond)
	}
}

func (e *exam) store(
	ctx context.Context, check, flag, location string,
	holdsNewest func(*archive.Archive, context.Context) error,
) {
	mend := "Check the address, the keys and the bucket in " + flag + "."
	s, err := store.Look(location)
	if store.IsFolder(location) {
		mend = "Run waadmin as the folder's owner, or name another with " + flag + "."
		err = writable(location)
	} else if err == nil {
		for _, err = range s.List(ctx) {
			break
		}
	}
	if err == nil && e.pool != nil {
		err = holdsNewest(archive.New(archive.Config{Pool: e.pool, Store: s, Second: s}), ctx)
	}
	switch {
	case errors.Is(err, archive.ErrOtherStore):
		e.fail(check, err, "Mount it, or correct "+flag+". If it is a new disk, "+
			"`waadmin verify --refill` fills it from the other store.")
	case err != nil:
		e.fail(check, err, mend)
	default:
		e.ok(check, "%s%s", s, e.caveat())
	}
}

// nearest is the folder, or else the one above it in which it would be made.
func nearest(dir string) string {
	_, err := os.Stat(dir)
	if above := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && above != dir {
		return nearest(above)
	}
	return dir
}

func writable(dir string) error {
	dir = nearest(dir)
	if err := unix.Access(dir+"/", unix.R_OK|unix.W_OK|unix.X_OK); err != nil {
		return fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	return nil
}

// inPlace looks for the oldest and the newest of the files that were indexed in place.
func (e *exam) inPlace(ctx context.Context) {
	if e.pool == nil {
		return
	}
	const (
		check = "files in place"
		query = "SELECT path FROM archive_files WHERE path <> '' ORDER BY id"
	)
	rows, _ := e.pool.Query(ctx, "("+query+" LIMIT 10) UNION ("+query+" DESC LIMIT 10)")
	paths, err := pgx.CollectRows(rows, pgx.RowTo[[]byte])
	for i := 0; err == nil && i < len(paths); i++ {
		if err = unix.Access(string(paths[i]), unix.R_OK); err != nil {
			err = fmt.Errorf("%s: %w", paths[i], err)
		}
	}
	if err != nil {
		e.fail(check, err, "Mount their disk, or run `waadmin ingest --in-place` on their new place.")
	} else if len(paths) > 0 {
		e.ok(check, "a sample of %d can be read", len(paths))
	}
}

func (e *exam) disks(context.Context) {
	if err := writable(filepath.Join(e.DataDir, "work")); err != nil {
		e.fail("disk", err, "Run waadmin as the folder's owner, or name another with --data.")
	}
	seen := map[string]bool{}
	for _, dir := range []string{e.DataDir, e.Store, e.SecondStore} {
		var stat syscall.Stat_t
		if dir == "" || !store.IsFolder(dir) || syscall.Stat(nearest(dir), &stat) != nil {
			continue
		}
		if device := fmt.Sprint(stat.Dev); !seen[device] {
			seen[device] = true
			e.disk(dir)
		}
	}
}

func (e *exam) disk(dir string) {
	const check, margin = "disk", 5
	free, err := disk.Free(nearest(dir))
	detail := fmt.Sprintf("%s free for %s", e.Bytes(free), dir)
	mend := "Make room. Harvests pause below " + e.Bytes(e.MinFree) + " (--min-free-mb)."
	switch {
	case err != nil:
		e.fail(check, fmt.Errorf("measure %s: %w", dir, err), "Check that it is mounted.")
	case free < e.MinFree:
		e.fail(check, detail, mend)
	case free/margin < e.MinFree:
		e.warn(check, detail, mend)
	default:
		e.ok(check, "%s", detail)
	}
}
