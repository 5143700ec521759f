package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	pidFile    = "postmaster.pid"
	nameOption = "--cluster_name="
)

// processes are the live processes of one cluster.
type processes struct {
	// servers holds the postmaster, and for an instant a child that it has just forked.
	servers  []int
	children []int
}

// name tells this cluster from any other on the machine, a copy included.
func (c *Cluster) name() (string, error) {
	var stat unix.Stat_t
	if err := unix.Stat(c.cfg.Dir, &stat); err != nil {
		return "", fmt.Errorf("stat %s: %w", c.cfg.Dir, err)
	}
	return fmt.Sprintf("waadmin-%x-%x", stat.Dev, stat.Ino), nil
}

// processes finds the cluster's processes by the name in their command lines.
// The pid file cannot be trusted with a signal: its number may have been reused.
func (c *Cluster) processes(ctx context.Context) (found processes, err error) {
	name, err := c.name()
	if err != nil {
		return found, err
	}
	lines, err := commandLines(ctx)
	if err != nil {
		return found, fmt.Errorf("list processes: %w", err)
	}
	for pid, line := range lines {
		switch {
		case strings.HasPrefix(line, "postgres: "+name+":"):
			found.children = append(found.children, pid)
		case strings.Contains(line, "/postgres "+nameOption+name+" "):
			found.servers = append(found.servers, pid)
		}
	}
	return found, nil
}

// clearStaleFiles removes the lock files of a server that was killed. PostgreSQL
// would respect them for as long as a zombie or a stranger has that pid.
func (c *Cluster) clearStaleFiles(ctx context.Context) error {
	if content, err := os.ReadFile(c.path(dataDir, pidFile)); err == nil {
		if pid, inUse := sharedMemoryInUse(string(content)); inUse {
			return fmt.Errorf("%s is in use by a PostgreSQL that waadmin did not start "+
				"(process %d): stop it first", c.path(dataDir), pid)
		}
		c.cfg.Log.WarnContext(ctx, "the private PostgreSQL did not stop cleanly, and will recover")
	}
	for _, name := range []string{pidFile, socketFile + ".lock"} {
		if err := os.Remove(c.path(dataDir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// sharedMemoryInUse reports whether the server that wrote a pid file, or any of
// its children, is still attached to the segment named on the file's seventh line.
func sharedMemoryInUse(content string) (pid int, inUse bool) {
	lines := strings.Split(content, "\n")
	if len(lines) < 7 {
		return 0, false
	}
	// A server in single-user mode writes its pid negated.
	pid, err := strconv.Atoi(strings.TrimPrefix(lines[0], "-"))
	if err != nil {
		return 0, false
	}
	var key, id int
	if _, err := fmt.Sscan(lines[6], &key, &id); err != nil {
		return 0, false
	}
	var segment unix.SysvShmDesc
	_, err = unix.SysvShmCtl(id, unix.IPC_STAT, &segment)
	return pid, err == nil && int(segment.Cpid) == pid && segment.Nattch > 0
}
