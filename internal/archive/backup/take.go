package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Options say what Take copies and keeps.
type Options struct {
	// Keep is how many backups stay in the folder, the new one among them.
	Keep int
	// SkipInPlace leaves out the files that were indexed in place.
	SkipInPlace bool
	// SkipLost lets the backup do without files of which the archive has no good copy.
	SkipLost bool
	// Recheck reads the files that the folder has already, and replaces damaged ones.
	Recheck bool
}

// taking is one call of Take.
type taking struct {
	Archive
	Options
	Watcher
	folder folder
	// previous is the path of the last backup, or empty.
	previous string
	manifest manifest
	report   Report
}

// Take adds a backup to a folder, while the archive is at work. If it fails or is
// interrupted, the earlier backups are as they were.
func Take(ctx context.Context, a Archive, dir string, o Options, w Watcher) (_ Report, err error) {
	defer fault.Wrap(&err, "back up into %s", dir)
	if unmade, err := a.Database.Unmade(); unmade || err != nil {
		return Report{}, cmp.Or(err, fmt.Errorf("there is no archive in %s", a.Database.DataDir))
	}
	t := &taking{Archive: a, Options: o, Watcher: w, folder: folder(dir)}
	lock, err := t.folder.claim()
	if err != nil {
		return Report{}, err
	}
	defer lock.Close()
	draft := t.folder.path(draftDir)
	defer os.RemoveAll(draft) //nolint:errcheck // The next backup clears it first.
	err = postgres.InTurn(
		func() error { return os.RemoveAll(draft) },
		func() error { return os.Mkdir(draft, 0o700) },
		func() error { return t.copyDatabase(ctx) },
		func() error { return t.copyFiles(ctx) },
		func() error { return t.manifest.write(ctx, draft) },
	)
	if err != nil {
		return Report{}, err
	}
	t.report.TakenAt, t.report.Known = t.manifest.TakenAt, t.manifest.Known
	if t.report.Folder, err = t.folder.publish(t.manifest.TakenAt); err != nil {
		return Report{}, err
	}
	return t.report, t.folder.prune(max(o.Keep, 1))
}

func (t *taking) draft(name string) string { return filepath.Join(t.folder.path(draftDir), name) }

// follow finds the last backup, and refuses to push out those of another archive.
func (t *taking) follow(schema postgres.Schema) error {
	if schema.Version == 0 {
		return errors.New("the database holds no archive")
	} else if schema.Version < oldestSchema {
		return errors.New("the archive is older than this command: use pg_dump, and copy the store")
	} else if _, err := schema.Compare(); err != nil {
		return err
	}
	paths, err := t.folder.backups()
	for _, path := range paths {
		last, err := readManifest(path)
		if err != nil {
			return fmt.Errorf("%w; move that backup away", err)
		}
		if !last.Schema.Born.Equal(schema.Born) {
			return fmt.Errorf("it holds backups of another archive, which was made on %s",
				last.Schema.Born.Format(time.DateOnly))
		}
		t.previous = cmp.Or(t.previous, path)
	}
	return err
}
