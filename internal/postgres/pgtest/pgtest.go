// Package pgtest gives each test a real, migrated database of its own.
//
//	func TestMain(m *testing.M) { pgtest.Main(m) }
//
//	func TestSomething(t *testing.T) {
//		t.Parallel()
//		pool := pgtest.New(t)
//	}
package pgtest

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"
)

// shared starts the test binary's one server when a test first needs it.
var shared func() (*server, error)

// Main runs a package's tests, and removes the server that they used.
func Main(m *testing.M) {
	var running *server
	shared = sync.OnceValues(func() (_ *server, err error) {
		running, err = startServer(context.Background())
		return running, err
	})
	code := m.Run()
	if running != nil {
		if err := running.remove(); err != nil {
			fmt.Fprintln(os.Stderr, "pgtest:", err)
			code = 1
		}
	}
	if code != 0 {
		os.Exit(code)
	}
}

// New returns a pool on a new database. Both go when the test ends.
func New(tb testing.TB) *pgxpool.Pool {
	tb.Helper()
	config, err := pgxpool.ParseConfig(URL(tb))
	require.NoError(tb, err)
	config.MaxConns = 16
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	require.NoError(tb, err)
	tb.Cleanup(pool.Close)
	return pool
}

// URL returns the address of a new database, which other processes can use too.
// The database goes when the test ends.
func URL(tb testing.TB) string {
	tb.Helper()
	require.NotNil(tb, shared, "call pgtest.Main from TestMain")
	server, err := shared()
	require.NoError(tb, err)
	name, err := server.clone(tb.Context())
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, server.drop(context.Background(), name)) })
	return server.cluster.URL(name)
}
