package backup

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/system/disk"
)

const (
	lockFile = "backup.lock"
	filesDir = "files"
	// draftDir holds a backup that is not whole: one being made, or one being removed.
	draftDir = "unfinished"
)

// folder holds the backups of one archive.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// claim makes the folder if need be, and keeps others out of it until the lock is closed.
func (f folder) claim() (*os.File, error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(string(f))
	if err != nil {
		return nil, err
	}
	isOurs := slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return e.Name() == lockFile || backupName.MatchString(e.Name())
	})
	isUsed := slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return e.Name() != "lost+found"
	})
	if isUsed && !isOurs {
		return nil, errors.New("it holds something other than backups; name an empty folder")
	}
	return f.lock(os.O_RDWR|os.O_CREATE, unix.LOCK_EX)
}

func (f folder) lock(flags, mode int) (*os.File, error) {
	file, err := os.OpenFile(f.path(lockFile), flags, 0o600)
	if err != nil {
		return nil, err
	}
	err = unix.Flock(int(file.Fd()), mode|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		err = errBusy
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

var errBusy = errors.New("another backup or restore is using the folder")

// Backups are ordered by number, since a clock may go back.
var backupName = regexp.MustCompile(`^(\d{6})-\d{4}-\d\d-\d\d$`)

// backups gives the paths of the whole ones, the newest first.
func (f folder) backups() (paths []string, _ error) {
	entries, err := os.ReadDir(string(f))
	for _, entry := range slices.Backward(entries) {
		if backupName.MatchString(entry.Name()) {
			paths = append(paths, f.path(entry.Name()))
		}
	}
	return paths, err
}

// publish makes the draft the newest backup, in one step that survives a loss of power.
func (f folder) publish(at time.Time) (string, error) {
	older, err := f.backups()
	last := 0
	if len(older) > 0 {
		last, _ = strconv.Atoi(backupName.FindStringSubmatch(filepath.Base(older[0]))[1])
	}
	if err := cmp.Or(err, disk.SyncDir(f.path(draftDir))); err != nil {
		return "", err
	}
	path := f.path(fmt.Sprintf("%06d-%s", last+1, at.Format(time.DateOnly)))
	if err := os.Rename(f.path(draftDir), path); err != nil {
		return "", err
	}
	return path, disk.SyncDir(string(f))
}

// prune removes all but the newest backups. Archive files stay, as they do in the archive.
func (f folder) prune(keep int) error {
	paths, err := f.backups()
	for i := keep; err == nil && i < len(paths); i++ {
		if err = os.Rename(paths[i], f.path(draftDir)); err == nil {
			err = os.RemoveAll(f.path(draftDir))
		}
	}
	return err
}
