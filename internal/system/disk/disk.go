// Package disk makes changes to folders survive a loss of power.
package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// SyncDir writes a folder's entries to the disk. Syncing a file does not save
// its name, so this follows each create, link or rename that must last.
func SyncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Free is the bytes that an ordinary user may still write in a folder.
func Free(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail * uint64(stat.Bsize)), err
}
