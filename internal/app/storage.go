package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"golang.org/x/sys/unix"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/system/disk"
	"github.com/waadmin/waadmin/internal/system/store"
)

func (c Config) archive(queue *river.Client[pgx.Tx]) (_ *archive.Archive, err error) {
	config := archive.Config{
		Pool: c.Pool, Clock: c.Clock, Log: c.Log, Queue: queue, Free: c.free, WorkDir: c.workDir(),
	}
	if config.Store, err = store.Open(c.Store); err != nil {
		return nil, err
	}
	if c.SecondStore == "" {
		return archive.New(config), nil
	}
	if config.Second, err = store.Open(c.SecondStore); err != nil {
		return nil, err
	}
	if c.Store == c.SecondStore || sameFolder(c.Store, c.SecondStore) {
		return nil, fmt.Errorf("%s cannot be both the store and the second store", config.Store)
	}
	return archive.New(config), nil
}

func sameFolder(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// addKeeping makes the desks that take files in, check them and hand them out.
func (a *App) addKeeping(queue *river.Client[pgx.Tx]) {
	c := a.config
	a.Ingests = ingest.New(ingest.Config{
		Pool: c.Pool, Clock: c.Clock, Log: c.Log, Queue: queue, Archive: a.Archive,
		WorkDir: c.workDir(), MinFree: c.MinFree,
	})
	a.Fixity = fixity.New(fixity.Config{
		Pool: c.Pool, Clock: c.Clock, Queue: queue, Archive: a.Archive, Pace: c.Fixity,
		Alarm: a.Harvests.AnnounceCheck, Storing: a.Harvests.Storing,
	})
	a.Exports = exports.New(exports.Config{
		Pool: c.Pool, Clock: c.Clock, Archive: a.Archive, Access: a.Access,
		Resources: a.Resources, Harvests: a.Harvests, WorkDir: c.workDir(),
	})
}

func (a *App) room() harvests.Room {
	c := a.config
	host, _ := os.Hostname()
	room := harvests.Room{
		Worker: host + ":" + c.DataDir, Folders: []string{c.DataDir, c.workDir()},
		Least: c.MinFree, Free: c.free,
	}
	if !strings.Contains(c.Store, "://") {
		room.Folders = append(room.Folders, c.Store)
	}
	return room
}

func (c Config) free(folder string) (int64, error) {
	if c.FreeSpace != nil {
		return c.FreeSpace(folder)
	}
	return disk.Free(folder)
}

func (c Config) workDir() string { return filepath.Join(c.DataDir, "work") }

// CheckFolders finds now what would otherwise fail the first crawl, replay or search.
func (a *App) CheckFolders(ctx context.Context) error {
	dir := a.config.workDir()
	err := os.MkdirAll(dir, 0o750)
	if err == nil {
		err = unix.Access(dir, unix.W_OK)
	}
	if err != nil {
		return fmt.Errorf("cannot keep a crawl's files in %s: %w", dir, err)
	}
	if watched := a.config.Watch; watched != "" {
		if err := unix.Access(watched+"/", unix.R_OK|unix.X_OK); err != nil {
			return fmt.Errorf("cannot watch the folder %s: %w", watched, err)
		}
	}
	if err := a.Archive.CheckStore(ctx); err != nil {
		return err
	}
	return a.Search.Adopt(ctx, a.config.SearchURL != "")
}
