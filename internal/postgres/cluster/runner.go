package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// runner runs the programs of the right PostgreSQL under the right account.
type runner struct {
	programs string
	// account is nil unless waadmin runs as root.
	account *syscall.Credential
	alive   *lock
}

func (c *Cluster) newRunner(ctx context.Context, alive *lock) (runner, error) {
	version, err := c.version()
	if err != nil {
		return runner{}, err
	}
	account, err := c.account()
	if err != nil {
		return runner{}, err
	}
	programs, err := findPrograms(ctx, c.cfg.Programs, version, account)
	return runner{programs: programs, account: account, alive: alive}, err
}

// version is the major version that made the cluster, or 0 if there is none yet.
func (c *Cluster) version() (int, error) {
	if _, err := os.Lstat(c.path(dataDir)); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	content, err := os.ReadFile(c.path(dataDir, "PG_VERSION"))
	if err != nil {
		return 0, fmt.Errorf("the cluster is damaged or not yours: %w", err)
	}
	version, err := strconv.Atoi(strings.TrimSpace(string(content)))
	if err != nil || version <= 0 {
		return 0, fmt.Errorf("the cluster is damaged: %s holds no version",
			c.path(dataDir, "PG_VERSION"))
	}
	return version, nil
}

// command prepares a program to work on the cluster in data. It outlives ctx:
// stopping PostgreSQL is for the last one out.
func (r runner) command(ctx context.Context, name string, data *os.File, args ...string) *exec.Cmd {
	path := data.Name()
	if r.account != nil {
		path = inheritedPath(data)
	}
	program := filepath.Join(r.programs, name)
	cmd := detached(context.WithoutCancel(ctx), r.account, program, args...)
	cmd.Args = append(cmd.Args, "-D", path)
	cmd.ExtraFiles = []*os.File{data, r.alive.file}
	return cmd
}

// detached prepares a program in a session of its own, out of reach of the
// terminal's Ctrl-C, and with none of waadmin's secrets in its environment.
func detached(ctx context.Context, as *syscall.Credential, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC", "PATH=/usr/bin:/bin"}
	if libraries := os.Getenv("LD_LIBRARY_PATH"); libraries != "" {
		cmd.Env = append(cmd.Env, "LD_LIBRARY_PATH="+libraries)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Credential: as}
	return cmd
}
