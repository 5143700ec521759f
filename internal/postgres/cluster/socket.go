package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	socketFile = ".s.PGSQL.5432"
	// maxSocketPath is the limit of macOS; Linux allows four bytes more.
	maxSocketPath = 103
)

// URL names a database of the cluster. On its own it serves only where the
// folder's path is short enough for a socket; Configure lifts that limit.
func (c *Cluster) URL(database string) string { return socketURL(c.path(dataDir), database) }

func socketURL(dir, database string) string {
	// Everything is spelled out, so that PG* variables meant for another
	// server have no say.
	query := url.Values{
		"host":                 {dir},
		"port":                 {"5432"},
		"user":                 {Database},
		"sslmode":              {"disable"},
		"target_session_attrs": {"any"},
	}
	return "postgres:///" + database + "?" + strings.ReplaceAll(query.Encode(), "+", "%20")
}

// Configure makes connections reach the cluster wherever its folder lies, and
// start the server again if it has died.
func (c *Cluster) Configure(config *pgconn.Config) {
	c.route(config, c.dialOrRevive)
	// A connection may have to wait for recovery from a crash.
	config.ConnectTimeout = time.Minute
}

func (c *Cluster) route(config *pgconn.Config, dial func(context.Context) (net.Conn, error)) {
	config.Host, config.Fallbacks = c.path(dataDir), nil // A comma would have split the path.
	config.DialFunc = func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx) }
	clear(config.RuntimeParams)
}

func (c *Cluster) dialOrRevive(ctx context.Context) (net.Conn, error) {
	conn, err := c.dial(ctx)
	if !errors.Is(err, syscall.ECONNREFUSED) && !errors.Is(err, syscall.ENOENT) {
		return conn, err
	}
	if err := c.revive(ctx); err != nil {
		return nil, err
	}
	return c.dial(ctx)
}

func (c *Cluster) dial(ctx context.Context) (net.Conn, error) {
	socket := c.path(dataDir, socketFile)
	if len(socket) > maxSocketPath {
		// The link lasts for this call alone, so no cleaner of /tmp can break it.
		short, release, err := c.linkSocket()
		if err != nil {
			return nil, err
		}
		defer release()
		socket = filepath.Join(short, socketFile)
	}
	var dialer net.Dialer
	return dialer.DialContext(ctx, "unix", socket)
}

// linkSocket gives a folder with a short path and a link to the socket in it.
func (c *Cluster) linkSocket() (dir string, release func(), err error) {
	// TMPDIR will not do, as it may be long itself.
	if dir, err = os.MkdirTemp("/tmp", "waadmin-"); err != nil {
		return "", nil, err
	}
	release = func() { _ = os.RemoveAll(dir) }
	if err := os.Symlink(c.path(dataDir, socketFile), filepath.Join(dir, socketFile)); err != nil {
		release()
		return "", nil, err
	}
	return dir, release, nil
}

type state int

const (
	silent     state = iota // Nothing answers on the socket.
	recovering              // The server is starting, recovering or shutting down.
	ready
)

func (c *Cluster) probe(ctx context.Context) (state, error) {
	config, err := pgconn.ParseConfig(c.URL("postgres"))
	if err != nil {
		return silent, err
	}
	c.route(config, c.dial)
	config.ConnectTimeout = 5 * time.Second
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err == nil {
		_ = conn.Close(ctx)
		return ready, nil
	}
	const cannotConnectNow = "57P03"
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	switch {
	case !answered:
		return silent, ctx.Err()
	case refusal.Code == cannotConnectNow:
		return recovering, nil
	default: // It runs, and the caller's own connection will learn why it refuses.
		return ready, nil
	}
}

// ShortURL is URL for PostgreSQL's own programs, which need a short path to the socket.
// It serves until release.
func (c *Cluster) ShortURL() (address string, release func(), err error) {
	dir, release, err := c.linkSocket()
	if err != nil {
		return "", nil, fmt.Errorf("link to the socket: %w", err)
	}
	return socketURL(dir, Database), release, nil
}
