package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/cluster"
	"github.com/waadmin/waadmin/internal/system/secret"
	"github.com/waadmin/waadmin/internal/system/store"
)

// restoring is one call of Restore.
type restoring struct {
	*reading
	Archive
	db       *postgres.AsIs
	restorer cluster.Client
	store    store.Store
	// present counts the backup's files that the store has already.
	present int64
	// moves are the statements for files that are no longer in place, and go into the store.
	moves strings.Builder
}

// Restore makes an archive from a backup, and changes nothing until all of that has been
// checked. It never replaces a table, a file or a key. The database comes last, whole or not
// at all, so an interrupted restore can be run again.
func Restore(ctx context.Context, a Archive, dir string, w Watcher) (_ Report, err error) {
	defer fault.Wrap(&err, "restore %s", dir)
	backup, err := open(dir, w)
	if err != nil {
		return Report{}, err
	}
	defer backup.close()
	r := &restoring{reading: backup, Archive: a}
	defer func() {
		if r.db != nil {
			err = errors.Join(err, r.db.Close())
		}
	}()
	err = postgres.InTurn(
		func() error { return r.checkDatabase(ctx) },
		func() error { return r.checkFiles(ctx) },
		func() error { return r.withKey(secret.KeyFile.FitsInto) },
		func() error { return r.attach(ctx) },
		func() error { return r.db.Reserve(ctx, func() error { return r.write(ctx) }) },
	)
	return r.report, err
}

// checkDatabase makes no private cluster, but asks which version that would have.
func (r *restoring) checkDatabase(ctx context.Context) error {
	var version int
	unmade, err := r.Database.Unmade()
	if err == nil && unmade {
		version, err = cluster.NewVersion(ctx)
	} else if err == nil {
		if err = r.attach(ctx); err == nil {
			version, err = r.db.Version, r.checkEmpty(ctx)
		}
	}
	if err == nil {
		r.restorer, err = postgres.Restorer(ctx, r.manifest.Dumper, version)
	}
	return err
}

func (r *restoring) attach(ctx context.Context) (err error) {
	if r.db == nil {
		r.db, err = postgres.Attach(ctx, r.Database)
	}
	return err
}

func (r *restoring) checkEmpty(ctx context.Context) error {
	switch empty, err := r.db.IsEmpty(ctx); {
	case empty || err != nil:
		return err
	case r.Database.URL != "":
		return errors.New("the database has tables already, and nothing is overwritten: " +
			"name an empty one with --database-url")
	}
	return fmt.Errorf("%s holds an archive already, and nothing is overwritten: "+
		"name a new folder with --data", r.Database.DataDir)
}

func (r *restoring) withKey(do func(from, to secret.KeyFile) error) error {
	if _, has := r.manifest.Parts[keyFile]; !has {
		return nil
	}
	return do(secret.KeyFile(r.path(keyFile)), r.Key)
}

func (r *restoring) write(ctx context.Context) error {
	return postgres.InTurn(
		// The check was long, and something may have started on the database meanwhile.
		func() error { return r.checkEmpty(ctx) },
		func() error { return r.copyFiles(ctx) },
		func() error { return r.withKey(secret.KeyFile.CopyTo) },
		func() error { return r.load(ctx) },
	)
}

// The second store may be a new one. The workers give it whatever it lacks.
const forgetCopies = "UPDATE archive_files SET copied = false WHERE copied;\n"

func (r *restoring) load(ctx context.Context) error {
	dump, err := os.Open(r.path(dumpFile))
	if err != nil {
		return err
	}
	defer dump.Close()
	read, size := new(meter), r.manifest.Parts[dumpFile].Size
	defer r.watch(func() {
		if done := read.Load(); done < size {
			r.Progress(Loading, done, size)
		} else {
			r.Progress(Indexing, 0, 0)
		}
	})()
	return r.db.Load(ctx, r.restorer, io.TeeReader(dump, read), forgetCopies+r.moves.String())
}
