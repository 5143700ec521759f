package chromium

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	homePrefix = "waadmin-"
	// lockName is a file in each home. Its lock ends with the program, however that ends.
	lockName = "chromium.lock"
)

// makeHome gives a folder for one Chromium, and removes those that killed programs have left.
func makeHome(parent string) (home string, end func(), err error) {
	sweep(parent)
	if home, err = os.MkdirTemp(parent, homePrefix); err != nil {
		return "", nil, err
	}
	lock, err := os.CreateTemp(home, "")
	end = func() {
		remove(home)
		_ = lock.Close() // It is empty.
	}
	if err == nil {
		// It gets its name only when it is locked, so that no sweep comes between.
		err = errors.Join(tryLock(lock), os.Rename(lock.Name(), filepath.Join(home, lockName)))
	}
	if err != nil {
		end()
		return "", nil, err
	}
	return home, end, nil
}

func tryLock(f *os.File) error {
	return syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}

// sweep leaves what it cannot remove for the next time.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		home := filepath.Join(parent, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), homePrefix) && isAbandoned(home) {
			_ = os.RemoveAll(home)
		}
	}
}

func isAbandoned(home string) bool {
	// Anyone may have put a link or a pipe under that name.
	const flags = os.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK
	lock, err := os.OpenFile(filepath.Join(home, lockName), flags, 0)
	if err != nil {
		return false
	}
	defer lock.Close()
	return tryLock(lock) == nil
}

// remove tries again, since a process that was just killed may still add a file.
func remove(home string) {
	for try := 0; os.RemoveAll(home) != nil && try < 20; try++ {
		time.Sleep(10 * time.Millisecond)
	}
}
