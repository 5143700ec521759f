package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const (
	controlLock = "control.lock"
	usersLock   = "users.lock"
	serverLock  = "server.lock"

	shared    = unix.LOCK_SH
	exclusive = unix.LOCK_EX
)

var errLocked = errors.New("locked by another process")

type lock struct{ file *os.File }

func (c *Cluster) tryLock(name string, mode int) (*lock, error) {
	file, err := os.OpenFile(c.path(name), os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(file.Fd()), mode|unix.LOCK_NB); err != nil {
		_ = file.Close()
		if errors.Is(err, unix.EWOULDBLOCK) {
			err = errLocked
		}
		return nil, fmt.Errorf("lock %s: %w", file.Name(), err)
	}
	return &lock{file}, nil
}

// release unlocks before it closes, since a child that another goroutine has
// just forked holds a copy of the descriptor. Calling it again does nothing.
func (l *lock) release() {
	_ = unix.Flock(int(l.file.Fd()), unix.LOCK_UN)
	_ = l.file.Close()
}

// handOver leaves the lock to the children that inherited it.
func (l *lock) handOver() { _ = l.file.Close() }

func (c *Cluster) isFree(name string) (bool, error) {
	held, err := c.tryLock(name, exclusive)
	if errors.Is(err, errLocked) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	held.release()
	return true, nil
}

// inControl runs do while nobody else joins, starts, stops or leaves.
func (c *Cluster) inControl(ctx context.Context, do func(context.Context) error) error {
	var control *lock
	err := c.wait(ctx, "another waadmin to start or stop PostgreSQL", func() (_ bool, err error) {
		if control, err = c.tryLock(controlLock, exclusive); errors.Is(err, errLocked) {
			return false, nil
		}
		return true, err
	})
	if err != nil {
		return err
	}
	defer control.release()
	return do(ctx)
}

// wait polls until done or an error, and tells the operator of a long wait.
func (c *Cluster) wait(ctx context.Context, what string, done func() (bool, error)) error {
	slow := time.After(3 * time.Second)
	for pause := 5 * time.Millisecond; ; pause = min(pause*5/4, 250*time.Millisecond) {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for %s: %w", what, ctx.Err())
		case <-slow:
			c.cfg.Log.WarnContext(ctx, "waiting for "+what, "log", c.path(logFile))
		case <-time.After(pause):
		}
	}
}
