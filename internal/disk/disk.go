// Package disk makes changes to folders survive a loss of power.
package disk

import (
	"errors"
	"os"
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
