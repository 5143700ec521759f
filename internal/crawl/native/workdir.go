package native

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/warc"
)

const (
	workDirPrefix = "native-"
	// rescueTime is how long a finished archive file that no sink kept is left for a person.
	rescueTime = 7 * 24 * time.Hour
)

// workDir is the folder of one call of Run. It is locked while in use, which
// tells it from one that a killed process left behind.
type workDir struct {
	path string
	lock *os.File
}

func openWorkDir(parent string, now time.Time) (_ *workDir, err error) {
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
	return &workDir{path: path, lock: held}, nil
}

// close removes all but recent archive files that are finished, which no sink has kept.
// What it cannot remove is left to the next sweep.
func (d *workDir) close(now time.Time) {
	entries, _ := os.ReadDir(d.path)
	for _, entry := range entries {
		info, err := entry.Info()
		isOld := err == nil && now.Sub(info.ModTime()) > rescueTime
		if isOld || !strings.HasSuffix(entry.Name(), ".warc.gz") {
			_ = os.Remove(filepath.Join(d.path, entry.Name()))
		}
	}
	_ = os.Remove(d.path)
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
			(&workDir{path: path, lock: held}).close(now)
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

// workFiles makes the files of one job.
type workFiles struct {
	config   Config
	dir, job string
}

// create never repeats a name, since the store refuses one that it has seen.
func (w *workFiles) create(ending string) (*os.File, error) {
	return os.Create(filepath.Join(w.dir, warc.UniqueName(w.job, w.config.Clock.Now())+ending))
}
