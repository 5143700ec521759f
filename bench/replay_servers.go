package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search"
)

// serving runs do on `waadmin serve` with the file taken in, once its texts are indexed.
func (b bench) serving(
	ctx context.Context, file string, do func(prefix string, server *os.Process) error,
) error {
	return b.inNewArchive(ctx, func(data string, pool *pgxpool.Pool) error {
		a, err := newApp(data, pool)
		if err != nil {
			return err
		}
		if _, err := b.command(ctx, io.Discard, "ingest", "--data", data, file); err != nil {
			return err
		}
		if err := cmp.Or(sign(ctx, a, "docs.example"), a.Search.Plan(ctx)); err != nil {
			return err
		}
		address := freeAddress(ctx)
		server := exec.CommandContext(ctx, b.binary, "serve", "--data", data, "--chromium", "none",
			"--fixity-days", "0",
			"--listen", "127.0.0.1:0", "--portal-listen", "127.0.0.1:0", "--replay-listen", address)
		stop, err := startServer(ctx, server, address)
		if err != nil {
			return err
		}
		defer stop()
		for status := (search.Status{Waiting: 1}); status.Waiting > 0 &&
			err == nil; time.Sleep(time.Second) {
			status, err = a.Search.Status(ctx)
		}
		if err := cmp.Or(err, postgres.Done(pool.Exec(ctx, "VACUUM ANALYZE"))); err != nil {
			return err
		}
		return do("http://"+address+"/web/", server.Process)
	})
}

func sign(ctx context.Context, a *app.App, sites ...string) error {
	terms := contracts.Terms{
		Publisher: sites[0], NewPublisher: true, Sign: true, SignedOn: "2024-01-01",
	}
	terms.Scopes = postgres.Map(sites, func(site string) contracts.TypedScope {
		return contracts.TypedScope{URL: site}
	})
	return postgres.Done(a.Contracts.Add(ctx, accounts.CommandLine(), terms))
}

func (b bench) startPywb(ctx context.Context, file string) (prefix string, stop func(), _ error) {
	for _, args := range [][]string{{"init", "sample"}, {"add", "sample", file}} {
		manager := exec.CommandContext(ctx, "wb-manager", args...)
		manager.Dir = b.dir
		if said, err := manager.CombinedOutput(); err != nil {
			return "", nil, fmt.Errorf("wb-manager: %w: %s", err, said)
		}
	}
	address := freeAddress(ctx)
	host, port, _ := strings.Cut(address, ":")
	stop, err := startServer(
		ctx, exec.CommandContext(ctx, "wayback", "-d", b.dir, "-b", host, "-p", port), address,
	)
	return "http://" + address + "/sample/", stop, err
}

// freeAddress is empty if there is none, which the server then reports.
func freeAddress(ctx context.Context) string {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return ""
	}
	defer listener.Close()
	return listener.Addr().String()
}

func startServer(ctx context.Context, server *exec.Cmd, address string) (stop func(), _ error) {
	if err := server.Start(); err != nil {
		return nil, err
	}
	stop = func() {
		_ = server.Process.Signal(syscall.SIGTERM) // It may have ended already.
		_ = server.Wait()
	}
	for range 600 {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
			return stop, conn.Close()
		}
		time.Sleep(100 * time.Millisecond)
	}
	stop()
	return nil, fmt.Errorf("%s does not listen on %s", server.Path, address)
}
