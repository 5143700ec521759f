package postgres

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAClientProgramGetsNoSecretOnItsCommandLine(t *testing.T) {
	t.Setenv("WAADMIN_SMTP_URL", "smtp://me:other@mail")
	for address, want := range map[string]string{
		"me:hush@db/a?pool_max_conns=3&sslmode=require": "me@db/a?sslmode=require",
		"/a?host=/x%20y&password=hush&sslpassword=hush": "/a?host=%2Fx%20y",
		"me:hush@one:1,two:2/a%20b":                     "me@one:1,two:2/a%20b",
	} {
		address, want = "postgresql://"+address, "postgres://"+want
		pool, err := pgxpool.New(t.Context(), address) // It does not connect yet.
		require.NoError(t, err)
		db := &AsIs{DB: DB{Pool: pool}, config: Config{URL: address}}
		p, _, err := db.client(t.Context(), "/pg_dump")
		require.NoError(t, err)
		assert.Equal(t, []string{"/pg_dump", "--no-password", "--dbname=" + want}, p.Args)
		assert.Contains(t, p.Env, "PGPASSWORD=hush")
		assert.NotContains(t, strings.Join(p.Env, " "), "WAADMIN")
		pool.Close()
	}
}

func TestAMissingClientProgramIsNamedWithItsPackage(t *testing.T) {
	_, err := Dumper(t.Context(), 99)
	assert.ErrorContains(t, err, "pg_dump of PostgreSQL 99 is not installed (found version")
	assert.ErrorContains(t, err, "apt install postgresql-client-99")
	_, err = Restorer(t.Context(), 18, 15)
	assert.ErrorContains(t, err, "made with PostgreSQL 18, and cannot go into the older 15")
}
