package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/waadmin/waadmin/internal/system/disk"
)

// draftDir holds a cluster until it is complete, so that data is never half made.
const draftDir = "data.new"

// setup runs once, a statement a line. With these settings a server that is
// started by hand is private too.
const setup = `CREATE DATABASE ` + Database + `
ALTER SYSTEM SET listen_addresses = ''
ALTER SYSTEM SET unix_socket_directories = '.'
ALTER SYSTEM SET unix_socket_permissions = '0700'
ALTER SYSTEM SET max_connections = 200
ALTER SYSTEM SET log_checkpoints = off
`

// create makes the cluster unless it exists.
func (c *Cluster) create(ctx context.Context, run runner) error {
	if exists, err := Exists(c.cfg.Dir); exists || err != nil {
		return err
	}
	c.cfg.Log.InfoContext(ctx, "making a private PostgreSQL cluster", "folder", c.cfg.Dir)
	draft := c.path(draftDir)
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := os.Mkdir(draft, 0o700); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := giveTo(run.account, draft); err != nil {
		return err
	}
	if err := c.initialize(ctx, run, draft); err != nil {
		return err
	}
	if err := os.Rename(draft, c.path(dataDir)); err != nil {
		return err
	}
	return disk.SyncDir(c.cfg.Dir)
}

func (c *Cluster) initialize(ctx context.Context, run runner, path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	// Trust is safe here: only the folder's owner can reach the socket. Bytewise
	// order keeps indexes sound when the system's locales change.
	initdb := run.command(ctx, "initdb", dir,
		"--username="+Database, "--auth-local=trust", "--auth-host=reject", "--data-checksums",
		"--encoding=UTF8", "--locale=C", "--lc-ctype="+characterLocale)
	single := run.command(ctx, "postgres", dir, "--single", "--exit_on_error=on")
	if c.cfg.Disposable {
		initdb.Args = append(initdb.Args, "--no-sync")
		single.Args = append(single.Args, "--fsync=off")
	}
	single.Args = append(single.Args, "postgres")
	single.Stdin = strings.NewReader(setup)
	if err := finish(initdb); err != nil {
		return err
	}
	return finish(single)
}

func finish(cmd *exec.Cmd) error {
	out, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	if cause := fatalLine(string(out)); cause != "" {
		return fmt.Errorf("make the cluster: %s", cause)
	}
	return fmt.Errorf("make the cluster: %s: %w", cmd.Path, err)
}

// Exists reports whether a cluster has been made in the folder.
func Exists(dir string) (bool, error) {
	_, err := os.Lstat(filepath.Join(dir, dataDir))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// NewVersion is the major version that a new cluster would have.
func NewVersion(ctx context.Context) (_ int, err error) {
	var account *syscall.Credential
	if os.Geteuid() == 0 {
		if account, err = unprivileged(); err != nil {
			return 0, err
		}
	}
	dir, err := findPrograms(ctx, usualPlaces(), 0, account)
	if err != nil {
		return 0, err
	}
	return versionOf(ctx, dir, "postgres", account)
}
