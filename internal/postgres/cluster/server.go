package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
)

const (
	dataDir = "data"
	// silenceLimit is how long a server may live without answering at all.
	// Recovery has no limit, since it can be long and the server does answer.
	silenceLimit = time.Minute
)

// ensureRunning returns once the server takes connections. The caller is in control.
func (c *Cluster) ensureRunning(ctx context.Context) error {
	var started *serverLog
	heard := time.Now()
	return c.wait(ctx, "PostgreSQL to be ready", func() (bool, error) {
		state, err := c.probe(ctx)
		if state != silent || err != nil {
			heard = time.Now()
			return state == ready, err
		}
		gone, err := c.isFree(serverLock)
		switch {
		case err != nil:
			return false, err
		case gone && started != nil:
			return false, started.failure()
		case gone:
			started, err = c.start(ctx)
			heard = time.Now()
			return false, err
		case time.Since(heard) > silenceLimit:
			return false, fmt.Errorf("the server runs but does not answer: see %s", c.path(logFile))
		default:
			return false, c.killOrphans(ctx)
		}
	})
}

// start launches the server, first making the cluster if there is none.
func (c *Cluster) start(ctx context.Context) (*serverLog, error) {
	alive, err := c.tryLock(serverLock, exclusive)
	if err != nil {
		return nil, err
	}
	defer alive.handOver()
	run, err := c.newRunner(ctx, alive)
	if err != nil {
		return nil, err
	}
	if err := c.create(ctx, run); err != nil {
		return nil, err
	}
	if err := c.clearStaleFiles(ctx); err != nil {
		return nil, err
	}
	return c.launch(ctx, run)
}

func (c *Cluster) launch(ctx context.Context, run runner) (*serverLog, error) {
	data, err := os.Open(c.path(dataDir))
	if err != nil {
		return nil, err
	}
	defer data.Close()
	name, err := c.name()
	if err != nil {
		return nil, err
	}
	output, log, err := openLog(c.path(logFile))
	if err != nil {
		return nil, err
	}
	defer output.Close()
	// The server works in its data folder, so "." is short whatever the path.
	cmd := run.command(ctx, "postgres", data, nameOption+name,
		"--listen_addresses=", "--unix_socket_directories=.", "--port=5432")
	if c.cfg.Disposable {
		cmd.Args = append(cmd.Args, "--fsync=off", "--full_page_writes=off")
	}
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() { _ = cmd.Wait() }() // Only reaps: the lock tells when the server is gone.
	c.cfg.Log.DebugContext(ctx, "private PostgreSQL started", "pid", cmd.Process.Pid)
	return log, nil
}

// stop shuts the server down and waits until its last process is gone. A
// server that waadmin did not start holds no lock, and is left alone.
func (c *Cluster) stop(ctx context.Context) error {
	return c.wait(ctx, "PostgreSQL to stop", func() (bool, error) {
		if gone, err := c.isFree(serverLock); gone || err != nil {
			return true, err
		}
		found, err := c.processes(ctx)
		if err != nil {
			return false, err
		}
		if len(found.servers) == 0 {
			return false, signal(found.children, syscall.SIGKILL)
		}
		// A fast shutdown: it ends the sessions and writes a checkpoint.
		return false, signal(found.servers, syscall.SIGINT)
	})
}

// killOrphans ends the children of a server that was killed. One that is deep
// in a query would not notice, and no new server can start beside it.
func (c *Cluster) killOrphans(ctx context.Context) error {
	found, err := c.processes(ctx)
	if err != nil || len(found.servers) > 0 {
		return err
	}
	return signal(found.children, syscall.SIGKILL)
}

func signal(pids []int, sig syscall.Signal) error {
	for _, pid := range pids {
		if err := syscall.Kill(pid, sig); err != nil && !errors.Is(err, syscall.ESRCH) {
			return fmt.Errorf("signal process %d: %w", pid, err)
		}
	}
	return nil
}
