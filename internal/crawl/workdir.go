package crawl

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/fault"
)

const (
	workDirPrefix = "native-"
	// rescueTime is how long a finished archive file that no sink kept is left for a person.
	rescueTime = 7 * 24 * time.Hour
)

// WorkDir is the folder of one call of Run. It is locked while in use, which
// tells it from one that a killed process left behind.
type WorkDir struct {
	Path string
	lock *os.File
}

// OpenWorkDir makes one under parent, and sweeps those that nobody holds.
func OpenWorkDir(parent string, now time.Time) (_ *WorkDir, err error) {
	defer fault.Wrap(&err, "make a work folder")
	if err := os.MkdirAll(parent, 0o750); err != nil {
		return nil, err
	}
	// The parent's lock keeps others from sweeping the new folder before it has
	// its own. On a file system without locks nobody sweeps.
	if parentLock, err := lock(parent, unix.LOCK_EX); err == nil {
		defer parentLock.Close()
		sweep(parent, now)
	}
	path, err := os.MkdirTemp(parent, workDirPrefix)
	if err != nil {
		return nil, err
	}
	held, _ := lock(path, unix.LOCK_EX)
	return &WorkDir{Path: path, lock: held}, nil
}

// Close removes all but recent archive files that are finished, which no sink has kept.
// What it cannot remove is left to the next sweep.
func (d *WorkDir) Close(now time.Time) {
	entries, _ := os.ReadDir(d.Path)
	for _, entry := range entries {
		info, err := entry.Info()
		isOld := err == nil && now.Sub(info.ModTime()) > rescueTime
		if isOld || !strings.HasSuffix(entry.Name(), ".warc.gz") {
			_ = os.RemoveAll(filepath.Join(d.Path, entry.Name()))
		}
	}
	_ = os.Remove(d.Path)
	if d.lock != nil {
		_ = d.lock.Close()
	}
}

func sweep(parent string, now time.Time) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), workDirPrefix) {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		if held, err := lock(path, unix.LOCK_EX|unix.LOCK_NB); err == nil {
			(&WorkDir{Path: path, lock: held}).Close(now)
		}
	}
}

func lock(path string, how int) (*os.File, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(dir.Fd()), how); err != nil {
		defer dir.Close()
		return nil, err
	}
	return dir, nil
}
