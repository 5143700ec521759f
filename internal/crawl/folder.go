package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/waadmin/waadmin/internal/system/disk"
)

// LogName is the name of the crawl log in a Folder.
const LogName = "crawl.log"

// Folder keeps batches as plain files, for a crawl without a database.
type Folder struct{ path string }

// OpenFolder makes the folder if need be, and checks that it can be written to.
func OpenFolder(path string) (Folder, error) {
	f := Folder{path: path}
	err := os.MkdirAll(path, 0o755)
	if err == nil {
		err = f.appendLog(os.DevNull)
	}
	if err != nil {
		return Folder{}, fmt.Errorf("open the output folder: %w", err)
	}
	return f, nil
}

// Take moves in a batch's archive files, which must be on the same file
// system, and appends its log. It overwrites nothing.
func (f Folder) Take(batch Batch) error {
	for _, file := range batch.Files {
		target := filepath.Join(f.path, filepath.Base(file))
		if _, err := os.Lstat(target); err == nil {
			return fmt.Errorf("move to %s: %w", target, fs.ErrExist)
		}
		if err := os.Rename(file, target); err != nil {
			return err
		}
	}
	if err := f.appendLog(cmp.Or(batch.Log, os.DevNull)); err != nil {
		return fmt.Errorf("append to the crawl log: %w", err)
	}
	return disk.SyncDir(f.path)
}

func (f Folder) appendLog(path string) error {
	part, err := os.Open(path)
	if err != nil {
		return err
	}
	defer part.Close()
	const appending = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	log, err := os.OpenFile(filepath.Join(f.path, LogName), appending, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(log, part)
	return errors.Join(err, log.Sync(), log.Close())
}
