package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/postgres/cluster"
)

const (
	minPoolSize    = 16
	connectTimeout = 5 * time.Second
)

func poolConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, badURL(err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = max(config.MaxConns, minPoolSize)
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectTimeout)
	config.AfterConnect = tunePlanner
	return config, nil
}

// tunePlanner suits PostgreSQL's defaults to short queries and to disks that seek quickly. What an
// operator has set stays.
func tunePlanner(ctx context.Context, conn *pgx.Conn) error {
	return conn.PgConn().Exec(ctx, `
		SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES
			('jit', 'off'), ('random_page_cost', '1.1'), ('max_parallel_workers_per_gather', '0')
		) own (name, wanted) USING (name) WHERE source = 'default'`).Close()
}

// badURL leaves out the parser's own words unless they are about a file: they
// quote the URL, and cannot tell which part of a malformed one is the password.
func badURL(err error) error {
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("read the database URL: %w", file)
	}
	return errors.New("read the database URL: write it as " +
		"postgres://user:password@host:5432/database?option=value, " +
		"with special characters in the password percent-encoded")
}

// connect makes the first connection, and says in one line why it cannot.
func connect(ctx context.Context, config *pgx.ConnConfig) (*pgx.Conn, error) {
	// ConnectTimeout holds for each address, and leaves out looking the name up.
	limited, cancel := context.WithTimeout(ctx, 2*config.ConnectTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(limited, config)
	if err != nil {
		_, address := pgconn.NetworkAddress(config.Host, config.Port)
		return nil, fmt.Errorf("connect to PostgreSQL at %s: %w",
			address, cmp.Or(ctx.Err(), connectCause(err)))
	}
	return conn, nil
}

// connectCause picks the cause out of an error that has a line for each attempt.
func connectCause(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer in time")
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return network.Err
	}
	attempts := cmp.Or(errors.Unwrap(err), err).Error()
	return errors.New(attempts[strings.LastIndexByte(attempts, '\n')+1:])
}

func checkServer(conn *pgx.Conn) error {
	version := conn.PgConn().ParameterStatus("server_version")
	var major int
	if _, err := fmt.Sscanf(version, "%d", &major); err == nil && major < cluster.MinVersion {
		return fmt.Errorf("the server is PostgreSQL %s, and waadmin needs %d or later",
			version, cluster.MinVersion)
	}
	if encoding := conn.PgConn().ParameterStatus("server_encoding"); encoding != "UTF8" {
		return fmt.Errorf("the database's encoding is %s, and waadmin needs UTF8", encoding)
	}
	return nil
}
