// Package cluster runs a private PostgreSQL in a folder, for as long as any
// process uses it.
//
// The processes agree through file locks, which the kernel releases however
// their holder ends:
//
//	control.lock  held to join, start, stop or leave: one process at a time
//	users.lock    shared by all who have joined: the last one out can have it alone
//	server.lock   inherited by PostgreSQL's processes: free only when all are gone
//	postgres.log  what the server says
//	data/         the cluster, and its socket
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/fault"
)

// Database is the name of the archive's database, and of the role that owns it.
const Database = "waadmin"

// stopTimeout leaves room for the last checkpoint of a busy server.
const stopTimeout = 2 * time.Minute

// Config describes a cluster.
type Config struct {
	// Dir is made if it is missing.
	Dir string
	// Log may be nil.
	Log *slog.Logger
	// Programs are patterns of the folders that may hold PostgreSQL's programs,
	// best first. The default is the PATH and the usual places.
	Programs []string
	// Disposable trades safety from a power cut for speed. It is for tests.
	Disposable bool
}

// Cluster is one user's share in a running cluster.
type Cluster struct {
	cfg   Config
	users *lock
	// The driver dials in the background to cancel a query, and so may revive.
	// Nothing of that may touch the folder once Leave has returned.
	leaving sync.RWMutex
	left    bool
}

// Join makes the cluster if there is none, starts it if it is not running, and
// keeps it from being stopped until Leave.
func Join(ctx context.Context, cfg Config) (_ *Cluster, err error) {
	defer fault.Wrap(&err, "start the private PostgreSQL")
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	if cfg.Programs == nil {
		cfg.Programs = usualPlaces()
	}
	if cfg.Dir, err = filepath.Abs(cfg.Dir); err != nil {
		return nil, err
	}
	c := &Cluster{cfg: cfg}
	if err := c.makeFolder(); err != nil {
		return nil, err
	}
	if err := c.inControl(ctx, c.join); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Cluster) makeFolder() error {
	err := os.MkdirAll(c.cfg.Dir, 0o700)
	if err == nil {
		err = unix.Access(c.cfg.Dir, unix.W_OK)
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w", c.cfg.Dir, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func (c *Cluster) join(ctx context.Context) (err error) {
	if c.users, err = c.tryLock(usersLock, shared); err != nil {
		return err
	}
	if err = c.ensureRunning(ctx); err != nil {
		// A start that was interrupted must not leave a server behind.
		cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
		defer cancel()
		_ = c.leave(cleanup)
	}
	return err
}

// Leave gives up the share, and stops the server if it was the last one.
// Calling it again does nothing.
func (c *Cluster) Leave() (err error) {
	defer fault.Wrap(&err, "stop the private PostgreSQL")
	c.leaving.Lock()
	defer c.leaving.Unlock()
	if c.left {
		return nil
	}
	c.left = true
	defer c.users.release()
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	return c.inControl(ctx, c.leave)
}

func (c *Cluster) leave(ctx context.Context) error {
	c.users.release()
	alone, err := c.isFree(usersLock)
	if err != nil || !alone {
		return err
	}
	return c.stop(ctx)
}

// revive starts a server that has died.
func (c *Cluster) revive(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "restart the private PostgreSQL")
	c.leaving.RLock()
	defer c.leaving.RUnlock()
	if c.left {
		return net.ErrClosed
	}
	return c.inControl(ctx, func(ctx context.Context) error {
		// A cluster that has vanished must not be replaced by an empty one.
		if _, err := os.Stat(c.path(dataDir)); err != nil {
			return err
		}
		return c.ensureRunning(ctx)
	})
}

func (c *Cluster) path(name ...string) string {
	return filepath.Join(c.cfg.Dir, filepath.Join(name...))
}
