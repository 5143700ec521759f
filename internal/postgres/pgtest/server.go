package pgtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

// server is a throwaway cluster whose migrated database serves as a template.
type server struct {
	dir     string
	sweep   func() error
	cluster *cluster.Cluster
	admin   *pgxpool.Pool
	clones  atomic.Int64
}

func startServer(ctx context.Context) (*server, error) {
	// TMPDIR may be too long for the socket that URL names.
	dir, err := os.MkdirTemp("/tmp", "waadmin-pgtest-")
	if err != nil {
		return nil, err
	}
	s := &server{dir: dir}
	if s.sweep, err = startSweeper(ctx, dir); err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	if err := s.start(ctx); err != nil {
		return nil, errors.Join(err, s.remove())
	}
	return s, nil
}

func (s *server) start(ctx context.Context) (err error) {
	s.cluster, err = cluster.Join(ctx, cluster.Config{Dir: s.dir, Disposable: true})
	if err != nil {
		return err
	}
	template, err := postgres.Open(ctx, postgres.Config{URL: s.cluster.URL(cluster.Database)})
	if err != nil {
		return err
	}
	if err := template.Close(); err != nil {
		return err
	}
	s.admin, err = pgxpool.New(ctx, s.cluster.URL("postgres"))
	return err
}

func (s *server) clone(ctx context.Context) (string, error) {
	name := fmt.Sprintf("test_%d", s.clones.Add(1))
	_, err := s.admin.Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+cluster.Database)
	return name, err
}

func (s *server) drop(ctx context.Context, name string) error {
	_, err := s.admin.Exec(ctx, "DROP DATABASE "+name+" WITH (FORCE)")
	return err
}

func (s *server) remove() (err error) {
	if s.admin != nil {
		s.admin.Close()
	}
	if s.cluster != nil {
		err = s.cluster.Leave()
	}
	return errors.Join(err, s.sweep())
}

// sweeper waits for the end of its input, stops a server that is still running
// in the folder $1, and removes the folder.
const sweeper = `
read -r _
pidfile=$1/data/postmaster.pid
if [ -e "$pidfile" ] && kill -QUIT "$(head -n 1 "$pidfile")"; then
	for _ in $(seq 100); do [ -e "$pidfile" ] && sleep 0.1; done
fi
rm -rf "$1"
`

// startSweeper leaves the cleaning to another process, since a panic, a timeout
// or a signal ends this one with no chance to do it. The sweeper's input is a
// pipe, which closes however this process ends.
func startSweeper(ctx context.Context, dir string) (sweep func() error, err error) {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", sweeper, "sweeper", dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return func() error { return errors.Join(input.Close(), cmd.Wait()) }, cmd.Start()
}
