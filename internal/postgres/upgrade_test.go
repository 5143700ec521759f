package postgres_test

import (
	"database/sql"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/migrations"
)

// atSchema gives a database as the release with that schema left it, and the way to open it.
func atSchema(t *testing.T, version int64) (old *sql.DB, upgrade func() *pgxpool.Pool) {
	t.Helper()
	address := pgtest.URL(t)
	old, err := sql.Open("pgx", address)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, old.Close()) })
	execute(t, old, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
	schema, err := goose.NewProvider(goose.DialectPostgres, old, migrations.Files)
	require.NoError(t, err)
	_, err = schema.UpTo(t.Context(), version)
	require.NoError(t, err)
	return old, func() *pgxpool.Pool {
		database, err := postgres.Open(t.Context(), postgres.Config{URL: address})
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, database.Close()) })
		return database.Pool
	}
}

func execute(t *testing.T, database *sql.DB, statement string, args ...any) {
	t.Helper()
	_, err := database.ExecContext(t.Context(), statement, args...)
	require.NoError(t, err)
}

func column(t *testing.T, pool *pgxpool.Pool, query string) []string {
	t.Helper()
	rows, _ := pool.Query(t.Context(), query)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return values
}

func TestAnUpgradeGivesSeedsTheirScopeKeysAndRoundsTheirDecisions(t *testing.T) {
	t.Parallel()
	old, upgrade := atSchema(t, 7)
	execute(t, old, `INSERT INTO resources (title, note, selection, nominated_at, search)
		VALUES ('A', '', 'accepted', now(), 'a')`)
	var want []string
	for _, rest := range []string{"/", "/a/b", "/a/b/", "/a/Index.HTML", "/x.php", "/p.php?id=1"} {
		for _, kind := range weburl.ScopeKinds() {
			u := weburl.MustParse(fmt.Sprintf("https://www.h%d.example.cz:8443%s", len(want), rest))
			execute(t, old, `INSERT INTO seeds (resource_id, main, url, scope, key, site, covering_keys)
				VALUES (1, false, $1, $2, $3, '', $4)`, u.String(), string(kind), u.Key(), u.ScopeKeys())
			want = append(want, weburl.Scope{Kind: kind, URL: u}.OwnKey())
		}
	}
	for _, entry := range [][2]string{
		{"postponed", `[{"field":"until","to":"2026-03-01"},{"field":"reason","to":"Later."}]`},
		{"reopen", `[]`},
		{"accepted", `[]`},
	} {
		execute(t, old, `INSERT INTO history
			(at, actor, action, subject_kind, subject_id, subject_name, changes)
			VALUES (now(), 'curator', 'resource.' || $1, 'resource', 1, 'A', $2)`, entry[0], entry[1])
	}

	pool := upgrade()
	assert.Equal(t, want, column(t, pool, "SELECT scope_key FROM seeds ORDER BY id"))
	assert.Equal(t, []string{"1 postponed Later. 2026-03-01 curator", "2 accepted  curator"},
		column(t, pool, `SELECT concat_ws(' ', round, outcome, reason, postponed_until, actor)
			FROM decisions ORDER BY round`))
}
