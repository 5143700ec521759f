package cluster_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

const (
	patience = time.Minute
	tick     = 10 * time.Millisecond
)

// TestMain lets the test binary stand in for a waadmin process.
func TestMain(m *testing.M) {
	dir := os.Getenv("CLUSTER_TEST_DIR")
	if dir == "" {
		m.Run()
		return
	}
	if err := useUntilInterrupted(dir); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// useUntilInterrupted holds a connection, and needs it once more during its
// graceful stop. It stops too when its input ends.
func useUntilInterrupted(dir string) (err error) {
	ctx := context.Background()
	interrupted, stop := signal.NotifyContext(ctx, os.Interrupt)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	c, err := cluster.Join(ctx, cluster.Config{Dir: dir, Disposable: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Leave()) }()
	conn, err := dial(ctx, c)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	fmt.Println("joined")
	<-interrupted.Done()
	_, err = conn.Exec(ctx, "SELECT count(*) FROM generate_series(1, 300000)")
	return err
}

type process struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Reader
	errors strings.Builder
}

// spawn starts a stand-in in a process group of its own, as a shell would.
func spawn(t *testing.T, dir string) *process {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	p := &process{Cmd: exec.CommandContext(context.WithoutCancel(t.Context()), self)}
	p.Env = append(os.Environ(), "CLUSTER_TEST_DIR="+dir, "GORACE=atexit_sleep_ms=0")
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.Stderr = &p.errors
	p.input, err = p.StdinPipe()
	require.NoError(t, err)
	output, err := p.StdoutPipe()
	require.NoError(t, err)
	p.output = bufio.NewReader(output)
	require.NoError(t, p.Start())
	t.Cleanup(func() { _, _ = p.input.Close(), p.Wait() })
	return p
}

func (p *process) joined(t *testing.T) *process {
	t.Helper()
	if _, err := p.output.ReadString('\n'); err != nil {
		require.NoError(t, p.Wait(), &p.errors)
	}
	return p
}

func (p *process) finish(t *testing.T) {
	t.Helper()
	require.NoError(t, p.input.Close())
	require.NoError(t, p.Wait(), &p.errors)
}

func (p *process) kill(t *testing.T) {
	t.Helper()
	require.NoError(t, p.Process.Kill())
	require.Error(t, p.Wait())
}

func join(t *testing.T, dir string) *cluster.Cluster {
	t.Helper()
	c, err := cluster.Join(t.Context(), cluster.Config{Dir: dir, Disposable: true})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Leave()) })
	return c
}

func dial(ctx context.Context, c *cluster.Cluster) (*pgx.Conn, error) {
	config, err := pgx.ParseConfig(c.URL(cluster.Database))
	if err != nil {
		return nil, err
	}
	c.Configure(&config.Config)
	return pgx.ConnectConfig(ctx, config)
}

// query runs one statement on a new connection, and returns its first value.
func query(t *testing.T, c *cluster.Cluster, sql string) string {
	t.Helper()
	conn, err := dial(t.Context(), c)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	require.NoError(t, err)
	if len(results[0].Rows) == 0 {
		return ""
	}
	return string(results[0].Rows[0][0])
}

func pidFile(dir string) string { return filepath.Join(dir, "data", "postmaster.pid") }

func serverPID(t *testing.T, dir string) int {
	t.Helper()
	content, err := os.ReadFile(pidFile(dir))
	require.NoError(t, err)
	first, _, _ := strings.Cut(string(content), "\n")
	pid, err := strconv.Atoi(first)
	require.NoError(t, err)
	return pid
}
